/** The questions as SQL over the raw tables, by `docs/metrics.md`. All three baselines understand it. */
import { DAY, type Span } from '../../services/time/span';
import { GOALS } from '../site';
import { dateOf } from '../dates';
import { FUNNEL, TOP_ROWS, type Card } from '../questions';
import { SITE_ID } from './schema';

export interface Dialect {
  /** Counts the distinct visitors of the rows that pass `condition`. */
  visitors(condition: string): string;
  /** Whether it is quicker to group by visitor and count the groups. */
  groupsFirst?: boolean;
  hasWindowFunnel?: boolean;
}

const IS_VIEW = "name = 'pageview'";
const viewOf = (page: string): string => `(${IS_VIEW} AND page = '${page}')`;
const CONVERTS = `name IN ('conversion', '${GOALS.event_name}') OR ${viewOf(GOALS.page_url)}`;
const countIf = (condition: string): string => `count(*) FILTER (WHERE ${condition})`;
const STEPS = [...FUNNEL.pages.map(viewOf), `name = '${FUNNEL.event}'`];
const IS_SALE = 'cents > 0 AND visitor > 0';
const WINDOW = FUNNEL.days * DAY;

export class Statements {
  private readonly picked: string;

  constructor(
    private readonly dialect: Dialect,
    { from, to }: Span,
    device?: string,
  ) {
    this.picked = `site_id = ${SITE_ID} AND day BETWEEN '${dateOf(from)}' AND '${dateOf(to)}'
      AND time >= ${from} AND time < ${to} ${device ? `AND device = '${device}'` : ''}`;
  }

  /** Statements whose columns together are the `Sums`: in one row, or in a row for each `date`. */
  sums(isDaily: boolean): string[] {
    const date = (column: string): string => (isDaily ? `CAST(${column} AS VARCHAR) AS date,` : '');
    const by = (column: string): string => (isDaily ? `GROUP BY ${column}` : '');
    const events = `events WHERE ${this.picked}`;
    const counts = `${countIf(IS_VIEW)} AS pageviews, count(*) AS events, ${countIf(CONVERTS)} AS conversions`;
    const hits = this.dialect.groupsFirst
      ? `SELECT ${date('day')} ${countIf('pageviews > 0')} AS visitors, sum(pageviews) AS pageviews,
           sum(events) AS events, sum(conversions) AS conversions
         FROM (SELECT ${isDaily ? 'day,' : ''} ${counts} FROM ${events} GROUP BY ${isDaily ? 'day,' : ''} visitor) people`
      : `SELECT ${date('day')} ${this.dialect.visitors(IS_VIEW)} AS visitors, ${counts} FROM ${events}`;
    const visits = `
      SELECT ${date('first_day')} count(*) AS visits, ${countIf('size = 1')} AS bounces, sum(lasted) AS visit_ms FROM (
        SELECT ${isDaily ? 'min(day) AS first_day,' : ''} count(*) AS size, max(time) - min(time) AS lasted
        FROM ${events} AND visit > 0 GROUP BY visit
      ) each_visit`;
    const money = `SELECT ${date('day')} sum(cents) AS revenue FROM payments WHERE ${this.picked}`;
    return [`${hits} ${by('day')}`, `${visits} ${by('first_day')}`, `${money} ${by('day')}`];
  }

  top(card: Card): string {
    const views = `events WHERE ${this.picked} AND ${IS_VIEW}`;
    const counted = this.dialect.groupsFirst
      ? `count(*) AS visitors, sum(views) AS pageviews
         FROM (SELECT ${card}, count(*) AS views FROM ${views} GROUP BY ${card}, visitor) people`
      : `${this.dialect.visitors('')} AS visitors, count(*) AS pageviews FROM ${views}`;
    return `SELECT ${card} AS value, ${counted} GROUP BY ${card} ORDER BY visitors DESC, ${card} LIMIT ${TOP_ROWS}`;
  }

  /** One row, with the visitors of each step. */
  funnel(): string {
    return this.dialect.hasWindowFunnel ? this.windowFunnel() : this.joinedFunnel();
  }

  /** Each step keeps the latest start from which it can be reached, which leaves the most time for the next. */
  private joinedFunnel(): string {
    const steps = [
      ...STEPS.map((step) => `SELECT visitor, time FROM events WHERE ${this.picked} AND ${step}`),
      `SELECT visitor, time FROM payments WHERE ${this.picked} AND ${IS_SALE}`,
    ];
    const later = steps.slice(1).map(
      (rows, index) => `step${index + 1} AS MATERIALIZED (
        SELECT later.visitor, later.time, max(started) AS started FROM (${rows}) later
        JOIN step${index} earlier ON earlier.visitor = later.visitor
          AND earlier.time < later.time AND later.time - started <= ${WINDOW}
        GROUP BY later.visitor, later.time)`,
    );
    const counts = steps.map(
      (_, index) =>
        `(SELECT count(*) FROM (SELECT DISTINCT visitor FROM step${index}) people) AS reached${index}`,
    );
    return `WITH step0 AS NOT MATERIALIZED (SELECT *, time AS started FROM (${steps[0]}) entries), ${later.join()}
      SELECT ${counts.join()}`;
  }

  private windowFunnel(): string {
    const numbers = [...STEPS.keys(), STEPS.length];
    const step = `multiIf(${STEPS.map((each, index) => `${each}, ${index}`).join()}, -1)`;
    return `SELECT ${numbers.map((index) => `countIf(depth > ${index}) AS reached${index}`).join()} FROM (
      SELECT windowFunnel(${WINDOW})(toUInt64(time), ${numbers.map((index) => `step = ${index}`).join()}) AS depth FROM (
        SELECT visitor, time, ${step} AS step FROM events WHERE ${this.picked} AND (${STEPS.join(' OR ')})
        UNION ALL SELECT visitor, time, ${STEPS.length} FROM payments WHERE ${this.picked} AND ${IS_SALE}
      ) GROUP BY visitor)`;
  }
}
