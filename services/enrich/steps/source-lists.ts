/** What is known about the places that visits come from. docs/sources.md says how the lists are used. */

export type SourceKind = 'search' | 'social' | 'video' | 'mail' | 'ai' | 'payment' | 'other';

const words = (text: string): string[] => text.trim().split(/\s+/);

const byWord = <Kind extends string>(lists: Partial<Record<Kind, string>>): ReadonlyMap<string, Kind> =>
  new Map(
    (Object.entries(lists) as [Kind, string][]).flatMap(([kind, list]) =>
      words(list).map((word): [string, Kind] => [word, kind]),
    ),
  );

/** A host covers its subdomains, and the longest match wins. */
export const HOSTS = byWord<SourceKind>({
  search: `
    bing.com duckduckgo.com duck.com ecosia.org startpage.com qwant.com kagi.com mojeek.com search.brave.com
    baidu.com sogou.com so.com sm.cn search.naver.com search.daum.net search.seznam.cz ya.ru go.mail.ru
    search.aol.com ask.com swisscows.com metager.de metager.org presearch.com coccoc.com petalsearch.com
    marginalia-search.com lilo.org dogpile.com syndicatedsearch.goog`,
  social: `
    facebook.com fb.com fb.me messenger.com instagram.com threads.net threads.com twitter.com x.com t.co
    linkedin.com lnkd.in reddit.com redd.it news.ycombinator.com lobste.rs producthunt.com indiehackers.com
    bsky.app mastodon.social mastodon.online mstdn.social fosstodon.org hachyderm.io infosec.exchange
    lemmy.world tiktok.com snapchat.com tumblr.com quora.com pin.it discord.com discordapp.com slack.com
    t.me telegram.org whatsapp.com wa.me line.me vk.com vk.ru ok.ru weibo.com weibo.cn weixin.qq.com
    zhihu.com douban.com xiaohongshu.com xing.com nextdoor.com b.hatena.ne.jp`,
  video: `
    youtube.com youtu.be youtube-nocookie.com vimeo.com twitch.tv dailymotion.com bilibili.com rumble.com
    nicovideo.jp rutube.ru kick.com odysee.com nebula.tv`,
  mail: `
    gmail.com outlook.com outlook.live.com outlook.office.com outlook.office365.com outlook.cloud.microsoft
    app.fastmail.com app.hey.com app.tuta.com e.mail.ru navigator.gmx.net navigator.web.de
    deref-gmx.net deref-gmx.com deref-web.de deref-mail.com email.seznam.cz email.t-online.de poczta.wp.pl
    poczta.onet.pl mailchi.mp list-manage.com campaign-archive.com`,
  ai: `
    chatgpt.com chat.openai.com claude.ai perplexity.ai gemini.google.com bard.google.com
    aistudio.google.com notebooklm.google.com copilot.microsoft.com copilot.com copilot.cloud.microsoft
    edgeservices.bing.com chat.deepseek.com chat.mistral.ai grok.com meta.ai poe.com you.com phind.com
    duck.ai kimi.com chat.qwen.ai doubao.com pi.ai`,
  payment: `
    checkout.stripe.com buy.stripe.com billing.stripe.com invoice.stripe.com hooks.stripe.com js.stripe.com
    pay.stripe.com donate.stripe.com checkout.link.com paypal.com paypal.me checkout.paddle.com
    buy.paddle.com pay.paddle.io customer-portal.paddle.com lemonsqueezy.com polar.sh
    checkout.shopify.com pay.shopify.com shop.app pay.google.com payments.google.com pay.amazon.com
    payments.amazon.com pay.klarna.com payments.klarna.com checkout.klarna.com checkout.square.site
    checkout.razorpay.com api.razorpay.com checkout.paystack.com checkout.mollie.com pay.gocardless.com
    checkoutshopper-live.adyen.com onfastspring.com secure.2checkout.com secure.payu.com pay.ideal.nl
    portal.afterpay.com cardinalcommerce.com checkout.dodopayments.com`,
  // Parts of the hosts above that merely link out.
  other: `
    tieba.baidu.com baike.baidu.com developer.paypal.com docs.lemonsqueezy.com docs.polar.sh`,
});

/** Names that are registered under many country endings. Only the bare, mobile and search hosts match. */
export const BRANDS = byWord<SourceKind>({ search: 'google yahoo yandex', social: 'pinterest' });

/** What people write in `utm_source` or `ref` in place of a host, without spaces or punctuation. */
export const NAMES = byWord<SourceKind>({
  search: `
    google googleads adwords bing bingads microsoftads duckduckgo ddg yahoo yandex baidu ecosia brave kagi
    naver qwant startpage seznam`,
  social: `
    facebook facebookads fb meta metaads instagram ig threads twitter x linkedin reddit hackernews hn
    lobsters producthunt indiehackers bluesky bsky mastodon tiktok snapchat pinterest tumblr quora discord
    slack telegram whatsapp wechat weibo vk`,
  video: 'youtube yt vimeo twitch dailymotion bilibili',
  mail: `
    email mail gmail outlook newsletter mailchimp klaviyo brevo sendgrid convertkit beehiiv buttondown
    mailerlite customerio hsemail substack`,
  ai: 'chatgpt openai claude perplexity gemini copilot deepseek mistral lechat grok metaai poe phind qwen kimi',
});

/** `social` marks a network's outgoing links, paid or not. */
export type ClickKind = 'paid-search' | 'paid-social' | 'display' | 'social';

export const CLICK_IDS = byWord<ClickKind>({
  'paid-search': 'gclid gbraid wbraid gad_source msclkid yclid',
  'paid-social': 'ttclid twclid li_fat_id rdt_cid sccid',
  display: 'dclid',
  social: 'fbclid igshid',
});

/** Android apps refer as `android-app://PACKAGE`. These share a row with their website. */
export const ANDROID_APPS: ReadonlyMap<string, string> = new Map([
  ['com.google.android.googlequicksearchbox', 'google.com'],
  ['com.google.android.gm', 'mail.google.com'],
  ['com.google.android.youtube', 'youtube.com'],
  ['com.google.android.apps.bard', 'gemini.google.com'],
  ['com.microsoft.office.outlook', 'outlook.live.com'],
  ['com.microsoft.bing', 'bing.com'],
  ['ch.protonmail.android', 'mail.proton.me'],
  ['com.facebook.katana', 'facebook.com'],
  ['com.instagram.android', 'instagram.com'],
  ['com.twitter.android', 'x.com'],
  ['com.linkedin.android', 'linkedin.com'],
  ['com.reddit.frontpage', 'reddit.com'],
  ['com.pinterest', 'pinterest.com'],
  ['com.zhiliaoapp.musically', 'tiktok.com'],
  ['xyz.blueskyweb.app', 'bsky.app'],
  ['org.telegram.messenger', 'telegram.org'],
  ['com.whatsapp', 'whatsapp.com'],
  ['com.slack', 'slack.com'],
  ['com.discord', 'discord.com'],
  ['com.openai.chatgpt', 'chatgpt.com'],
  ['com.anthropic.claude', 'claude.ai'],
  ['ai.perplexity.app.android', 'perplexity.ai'],
]);
