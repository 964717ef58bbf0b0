/** Puts what happened into words. Nothing here names a visitor, a customer or an order. */
import { lastWords, lengthWords, measureWords, type Threshold, type Unusual } from '../../shared/alerts';
import type { AlertEvent } from '../../shared/api/alerts';
import { METRICS } from '../../shared/catalogue';
import { counted, formatFigure, formatMoney } from '../../shared/format';
import { toMajor } from '../money/money';
import { MINUTE } from '../time/span';
import type { Change, Incident } from './judge/verdict';
import type { Timed } from './schedule';

/** What was done to a rule while it was firing. */
export type Closure = 'changed' | 'deleted';

export interface News extends Pick<AlertEvent, 'type' | 'title' | 'text'> {
  at: number;
  /** The referrer. A rule may fire for several at once. */
  subject?: string;
  /** Set where it ends an alert without a recovery. */
  closedAs?: Closure;
  /** For webhooks. */
  figures: Record<string, unknown>;
}

type Words = [title: string, text: string];

function thresholdWords(rule: Threshold, change: Change, name: string, currency: string): Words {
  const [value, limit] = [change.value, rule.value].map((each) =>
    formatFigure(each, METRICS[rule.metric].format, currency),
  );
  return [
    `${name} ${change.type === 'fired' ? '' : 'no longer '}${rule.direction} ${limit}`,
    `${name} came to ${value} in ${lastWords(change.minutes)}.`,
  ];
}

function unusualWords(rule: Unusual, change: Change, name: string, currency: string): Words {
  const { format } = METRICS[rule.metric];
  const { value, usual = 0, minutes } = change;
  const write = (figure: number): string =>
    formatFigure(format === 'count' ? Number(figure.toFixed(figure < 10 ? 1 : 0)) : figure, format, currency);
  const pace = minutes > 60 && (format === 'count' || rule.metric === 'revenue') ? ' an hour' : '';
  const text = `${name} came to ${write(value)}${pace} in ${lastWords(minutes)}. The usual level for this weekday and time is ${write(usual)}.`;
  if (change.type === 'recovered') return [`${name} back at the usual level`, text];
  const size = usual > 0 ? `${Math.round(Math.abs(value / usual - 1) * 100)}%` : 'far';
  return [`${name} ${size} ${change.direction === 'drop' ? 'below' : 'above'} the usual level`, text];
}

function wordsOf(rule: Timed, change: Change, currency: string, goalName?: string): Words {
  const { type, value, minutes, subject } = change;
  switch (rule.kind) {
    case 'threshold':
      return thresholdWords(rule, change, measureWords(rule, goalName), currency);
    case 'unusual':
      return unusualWords(rule, change, measureWords(rule, goalName), currency);
    case 'silence':
      return type === 'fired'
        ? [
            'Tracking has stopped',
            `No event has arrived for ${lengthWords(minutes)}. Check that the site is up, and that its pages still load the script.`,
          ]
        : ['Tracking has resumed', `${counted(value, 'event')} arrived in ${lastWords(minutes)}.`];
    case 'referrer':
      return [
        type === 'fired' ? `New referrer: ${subject}` : `The surge from ${subject} is over`,
        `${subject} sent ${counted(value, 'visit')} in the last hour.`,
      ];
  }
}

export function newsOfChange(rule: Timed, change: Change, currency: string, goalName?: string): News {
  const { type, at, since, subject, value, usual, minutes } = change;
  const [title, text] = wordsOf(rule, change, currency, goalName);
  const filters = 'filters' in rule && rule.filters.length > 0 ? " The alert's filters apply." : '';
  const length =
    type === 'recovered' ? ` It fired for ${lengthWords(Math.round((at - since) / MINUTE))}.` : '';
  const figures = {
    value,
    usual,
    window_minutes: minutes,
    referrer: subject,
    fired_at: new Date(since).toISOString(),
  };
  return { type, at, subject, title, text: text + filters + length, figures };
}

export function newsOfClosure(
  name: string,
  { since, subject }: Incident,
  closedAs: Closure,
  at: number,
): News {
  const cause =
    closedAs === 'changed'
      ? 'Its condition was changed while it was firing. It fires again if the new one is met.'
      : 'It was deleted while it was firing.';
  return {
    type: 'recovered',
    at,
    subject,
    closedAs,
    title: `Closed: ${name}${subject ? ` (${subject})` : ''}`,
    text: `This alert is closed, though it has not recovered. ${cause}`,
    figures: { closed: closedAs, referrer: subject, fired_at: new Date(since).toISOString() },
  };
}

/** Sales that arrive together make one message. Amounts are in minor units. */
export function newsOfSales(sales: { amount: number; currency: string }[], at: number): News {
  const sums = new Map<string, number>();
  for (const { amount, currency } of sales) sums.set(currency, (sums.get(currency) ?? 0) + amount);
  const totals = [...sums.keys()]
    .sort()
    .map((currency) => ({ currency, amount: toMajor(sums.get(currency)!, currency) }));
  const money = totals.map(({ amount, currency }) => formatMoney(amount, currency)).join(' and ');
  const [title, text] =
    sales.length === 1
      ? [`New payment: ${money}`, `A payment of ${money} has arrived.`]
      : [
          `${counted(sales.length, 'new payment')}: ${money}`,
          `${counted(sales.length, 'payment')} have arrived, for ${money} in all.`,
        ];
  return { type: 'fired', at, title, text, figures: { payments: sales.length, totals } };
}
