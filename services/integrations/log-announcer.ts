/** Announces goals and payments as they enter the log. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../database/database';
import { GoalMatcher } from '../goals/goal-matcher';
import { activeGoalRules, WORTH_UNITS } from '../goals/goal-rules';
import { PublicAddress } from '../http/public-address';
import { LogFeed } from '../log/log-feed';
import type { LogEntry, SiteEntries } from '../log/log-entry';
import type { Site } from '../sites/site';
import { DAY } from '../time/span';
import { Deliveries } from './deliveries';
import type { Message } from './message';
import { paymentMessages } from './payment-messages';

/** What is older is history: an import or a backfill. */
const NEWS_MS = DAY;

@Injectable()
export class LogAnnouncer implements OnModuleInit {
  constructor(
    private readonly feed: LogFeed,
    private readonly deliveries: Deliveries,
    private readonly address: PublicAddress,
  ) {}

  onModuleInit(): void {
    this.feed.listenToWrites((tx, batches) => this.hear(tx, batches));
  }

  private async hear(tx: Transaction, batches: SiteEntries[]): Promise<void> {
    const since = Date.now() - NEWS_MS;
    const isNews = ({ event, money }: LogEntry): boolean =>
      !event?.import_id && ((event ?? money)?.at ?? 0) > since;
    const withNews = batches.filter(({ entries }) => entries.some(isNews));
    const heard = await this.deliveries.sitesWithReceivers(
      tx,
      withNews.map(({ site }) => site.id),
    );
    for (const { site, entries } of withNews) {
      if (heard.has(site.id)) await this.announce(tx, site, entries.filter(isNews));
    }
  }

  private async announce(tx: Transaction, site: Site, news: LogEntry[]): Promise<void> {
    const topics = (await this.deliveries.receivers(tx, site)).flatMap((receiver) => receiver.topics);
    if (topics.includes('goals'))
      await this.deliveries.announce(tx, site, await this.goalsMet(tx, site, news));
    if (topics.includes('payments')) {
      const records = news.flatMap(({ money }) => money ?? []);
      const link = `${this.address.url}/revenue?project=${site.publicId}`;
      await this.deliveries.announce(tx, site, await paymentMessages(tx, site, records, link));
    }
  }

  private async goalsMet(tx: Transaction, site: Site, entries: LogEntry[]): Promise<Message[]> {
    const matcher = new GoalMatcher(await activeGoalRules(tx, site));
    return entries.flatMap(({ event, enrichment }) => {
      if (event?.type !== 'event' || !enrichment) return [];
      const { event_id, event_name, visitor_id, at, properties = null } = event;
      const { page, hostname, country, device } = enrichment;
      const { goals } = matcher.ofEvent({ name: event_name, page, hostname, properties });
      return [...goals].map(([goal, worth]): Message => ({
        key: JSON.stringify(['goal', event_id, goal]),
        type: 'goal.completed',
        at,
        title: `Goal completed: ${goal}`,
        text: `On ${hostname}${page}`,
        link: `${this.address.url}/dashboard?project=${site.publicId}`,
        data: {
          goal,
          value: worth / WORTH_UNITS,
          currency: site.currency,
          event_id,
          event_name,
          visitor_id,
          hostname,
          page,
          country,
          device,
          properties,
        },
        visitorId: visitor_id,
      }));
    });
  }
}
