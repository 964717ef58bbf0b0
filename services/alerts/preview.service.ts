/** Replays the last 30 days through the judge that the evaluation uses. */
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { ALERT_LIMITS, type Condition, type PaymentArrival } from '../../shared/alerts';
import type { AlertPreview } from '../../shared/api/alerts';
import { Database } from '../database/database';
import { Throttle } from '../http/throttle';
import { toMajor } from '../money/money';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { DAY, QUARTER, type Span } from '../time/span';
import { Clock } from './clock';
import { Evidence } from './evidence';
import { isWorthTelling } from './judge/payment';
import { CALM, judgeAll } from './judge/verdict';
import { newsOfChange, newsOfSales } from './news';
import { checksWithin, lagOf, type Timed } from './schedule';

const MOST_EPISODES = 200;

interface Replay {
  seen: { at: number; value: number | null; usual?: number }[];
  /** Only the titles that are shown get written. */
  episodes: { title: () => string; since: number; subject?: string; until?: number }[];
}

const iso = (at: number): string => new Date(at).toISOString();

/** Makes one figure of an hour's: the one that tells most about the rule. */
function combine(condition: Condition, values: number[]): number | null {
  if (condition.kind === 'payment' || (condition.kind === 'silence' && values.length > 0))
    return values.reduce((sum, value) => sum + value, 0);
  if (values.length === 0) return null;
  return condition.kind === 'threshold' && condition.direction === 'below'
    ? Math.min(...values)
    : Math.max(...values);
}

@Injectable()
export class PreviewService {
  private readonly throttle = new Throttle(120, 60, 'You may ask for 120 previews a minute.');
  private readonly inTurn = pLimit(2);

  constructor(
    private readonly database: Database,
    private readonly evidence: Evidence,
    private readonly clock: Clock,
  ) {}

  async preview(site: Site, userId: string, condition: Condition): Promise<AlertPreview> {
    await this.throttle.take(userId);
    const calendar = new Calendar(site.timezone);
    const to = this.clock.now();
    const range = { from: calendar.bucket('hourly', to - ALERT_LIMITS.previewDays * DAY).from, to };
    const { seen, episodes } = await this.inTurn(() =>
      condition.kind === 'payment'
        ? this.replaySales(site, condition, range)
        : this.replay(site, condition, range),
    );

    const hours = new Map(
      [...calendar.buckets('hourly', range)].map((hour) => [hour.to, [] as Replay['seen']]),
    );
    for (const each of seen) hours.get(calendar.bucket('hourly', each.at - 1).to)?.push(each);
    return {
      from: iso(range.from),
      to: iso(to),
      points: Array.from(hours, ([end, all]) => ({
        at: iso(Math.min(end, to)),
        value: combine(
          condition,
          all.flatMap(({ value }) => value ?? []),
        ),
        usual: all[0]?.usual ?? null,
      })),
      fired: episodes.length,
      episodes: episodes
        .slice(-MOST_EPISODES)
        .reverse()
        .map(({ title, since, until }) => ({
          title: title(),
          fired_at: iso(since),
          recovered_at: until ? iso(until) : null,
        })),
    };
  }

  private async replay(site: Site, rule: Timed, { from, to }: Span): Promise<Replay> {
    const goalName = await this.evidence.goalName(site, rule);
    const checks = checksWithin(rule, new Calendar(site.timezone), { from: from + 1, to: to - lagOf(rule) });
    const verdicts = judgeAll(await this.evidence.judgeFor(site, rule, CALM, checks), CALM, checks);
    const episodes: Replay['episodes'] = [];
    for (const change of verdicts.flatMap(({ changes }) => changes)) {
      const { type, since, subject, at } = change;
      if (type === 'fired')
        episodes.push({
          title: () => newsOfChange(rule, change, site.currency, goalName).title,
          since,
          subject,
        });
      else episodes.findLast((episode) => episode.subject === subject)!.until = at;
    }
    return {
      seen: verdicts.map(({ value, usual }, index) => ({ at: checks[index]!, value, usual })),
      episodes,
    };
  }

  private async replaySales(site: Site, rule: PaymentArrival, { from, to }: Span): Promise<Replay> {
    const sales = await this.database.query<{ at: number; amount: number; currency: string }>(
      `SELECT to_ms(at) AS at, amount, currency FROM credits
       WHERE project_id = $1 AND at >= from_ms($2) AND at < from_ms($3) AND kind <> 'refund' AND amount > 0
       ORDER BY credits.at`,
      [site.id, from, to],
    );
    const worthOf = ({ amount, currency }: (typeof sales)[number]): number | null =>
      currency === site.currency ? amount : null;
    const told = sales.filter((sale) => isWorthTelling(rule, worthOf(sale), site.currency));
    const sums = new Map<number, number>();
    for (const sale of told) {
      const end = (Math.floor(sale.at / QUARTER) + 1) * QUARTER;
      sums.set(end, (sums.get(end) ?? 0) + (worthOf(sale) ?? 0));
    }
    return {
      seen: Array.from(sums, ([at, sum]) => ({ at, value: toMajor(sum, site.currency) })),
      episodes: told.map((sale) => ({ title: () => newsOfSales([sale], sale.at).title, since: sale.at })),
    };
  }
}
