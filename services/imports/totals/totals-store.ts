/** Stores daily totals. No report reads them before their import is done. */
import type { ImportPreview } from '../../../shared/api/imports';
import { ratio } from '../../../shared/catalogue';
import { counted } from '../../../shared/format';
import type { Transaction } from '../../database/database';
import { PAGEVIEW } from '../../log/tables';
import { FIGURES, WHOLE_SITE, type Figure, type Figures, type Values } from '../../reports/imported/figures';
import { daysWithEvents } from '../../reports/imported/native-days';
import { rounded } from '../../reports/metrics';
import type { Site } from '../../sites/site';
import { SECOND } from '../../time/span';
import type { Change, Lease } from '../lease';
import { Notes } from '../notes';
import type { TotalsSink } from './totals-file';

const ROWS_A_WRITE = 20_000;
const OWN = 'project_id = $1 AND import_id = $2';
const COLUMNS = ['project_id', 'import_id', 'day', 'dimension', 'value', ...FIGURES];
const SUMS = FIGURES.map((name) => `sum(${name}) AS ${name}`).join();
/** A visitor has fewest values in the first of these, so its rows come closest to the day's true figures. */
const BEST_TO_SUM = [
  'hostname',
  'device',
  'os',
  'browser',
  'country',
  'channel_group',
  'channel',
  'entry_page',
];

export class TotalsStore implements TotalsSink {
  private readonly rows = new Map<string, { key: (string | null)[]; figures: Record<Figure, number> }>();

  /** `given` are the figures that the source has at all. The others are unknown, which is not 0. */
  constructor(
    private readonly lease: Lease,
    readonly given = new Set<Figure>(),
  ) {}

  get isFull(): boolean {
    return this.rows.size >= ROWS_A_WRITE;
  }

  add(day: string, values: Values, figures: Figures): void {
    for (const [dimension, value] of Object.entries(values)) {
      const id = `${day} ${dimension} ${value ?? ''}`;
      let row = this.rows.get(id);
      if (!row) {
        const none = { visitors: 0, pageviews: 0, visits: 0, bounces: 0, visit_ms: 0, events: 0 };
        this.rows.set(id, (row = { key: [day, dimension, value], figures: none }));
      }
      for (const name of FIGURES) {
        if (figures[name] === undefined) continue;
        row.figures[name] += figures[name];
        this.given.add(name);
      }
    }
  }

  async flush(progress: number, change: Change = {}): Promise<void> {
    const rows = [...this.rows.values()].map(({ key, figures }) => [
      ...this.lease.key,
      ...key,
      ...FIGURES.map((name) => figures[name]),
    ]);
    this.rows.clear();
    await this.lease.write(async (tx) => {
      await tx.copyIn('imported_totals', COLUMNS, rows);
      return { ...change, progress };
    });
  }

  /** Fills in what follows from the stored rows, and describes them. */
  async finish(tx: Transaction, site: Site, said: string[]): Promise<ImportPreview> {
    const query = <Row>(text: string, ...values: unknown[]): Promise<Row[]> =>
      tx.query<Row>(text, [...this.lease.key, ...values]);
    const notes = new Notes(said);
    await query(
      `INSERT INTO imported_days SELECT DISTINCT $1::int, $2::uuid, day, false, dimension FROM imported_totals WHERE ${OWN}`,
    );
    const summed = await query(
      `WITH chosen AS (
         SELECT day, (array_agg(dimension ORDER BY array_position($3, dimension::text), dimension = 'event_name', dimension))[1] AS dimension
         FROM imported_days WHERE ${OWN} GROUP BY day HAVING NOT bool_or(dimension = '${WHOLE_SITE}')
       ), sums AS (
         INSERT INTO imported_totals (${COLUMNS.join()})
         SELECT $1, $2, day, '${WHOLE_SITE}', NULL, ${SUMS} FROM imported_totals JOIN chosen USING (day, dimension)
         WHERE ${OWN} AND (dimension <> 'event_name' OR value = '${PAGEVIEW}') GROUP BY day
       )
       INSERT INTO imported_days SELECT $1, $2, day, true, '${WHOLE_SITE}' FROM chosen RETURNING day`,
      BEST_TO_SUM,
    );
    if (summed.length > 0)
      notes.add(
        `For ${counted(summed.length, 'day')} there are no figures of the whole site, so they are the sum of a breakdown's rows. A visitor in two rows counts twice.`,
      );
    await this.countEvents(query);

    const days = await query<{ day: string } & Record<Figure, number>>(
      `SELECT imported_days.day::text, ${FIGURES.map((name) => `coalesce(sum(${name}), 0) AS ${name}`).join()}
       FROM imported_days LEFT JOIN imported_totals USING (project_id, import_id, day, dimension)
       WHERE ${OWN} AND dimension = '${WHOLE_SITE}' GROUP BY 1 ORDER BY 1`,
    );
    const dates = days.map(({ day }) => day);
    const native = (await daysWithEvents(tx, site, dates)).size;
    if (native > 0)
      notes.add(
        `Footfall has events of its own on ${counted(native, 'day')} of these. There only its own figures count.`,
      );
    const shared = await query(
      `SELECT DISTINCT day FROM imported_days d JOIN imports ON imports.id = import_id
       WHERE d.project_id = $1 AND import_id <> $2 AND status = 'done' AND dimension = '${WHOLE_SITE}' AND day = ANY($3)`,
      dates,
    );
    if (shared.length > 0)
      notes.add(
        `An earlier import covers ${counted(shared.length, 'day')} of these. Each day counts once: newer figures replace older ones.`,
      );
    const dimensions = await query<{ dimension: string }>(
      `SELECT DISTINCT dimension FROM imported_days WHERE ${OWN} AND dimension <> '${WHOLE_SITE}' ORDER BY 1`,
    );

    const sum = (name: Figure): number => days.reduce((total, day) => total + day[name], 0);
    const has = (name: Figure): boolean => this.given.has(name);
    return {
      first_day: dates[0]!,
      last_day: dates.at(-1)!,
      days: dates.length,
      figures: {
        ...(has('visitors') && { visitors: sum('visitors') }),
        ...(has('pageviews') && { pageviews: sum('pageviews') }),
        ...(has('visits') && { sessions: sum('visits') }),
        ...(has('bounces') && { bounce_rate: rounded(100 * ratio(sum('bounces'), sum('visits'))) }),
        ...(has('visit_ms') && { session_time: rounded(ratio(sum('visit_ms'), sum('visits')) / SECOND) }),
        ...(has('events') && { events_count: sum('events') }),
      },
      dimensions: dimensions.map(({ dimension }) => dimension),
      overlap: null,
      notes: notes.list(),
    };
  }

  /** Here a page view is an event. Plausible counts only the others so, and a report of Google's may count none. */
  private async countEvents(query: (text: string) => Promise<unknown>): Promise<void> {
    await query(
      `WITH days AS (
         SELECT day,
           coalesce(sum(visitors) FILTER (WHERE dimension = '${WHOLE_SITE}'), 0) AS visitors,
           coalesce(sum(pageviews) FILTER (WHERE dimension = '${WHOLE_SITE}'), 0) AS pageviews,
           coalesce(sum(events) FILTER (WHERE dimension = '${WHOLE_SITE}'), 0) AS stated,
           sum(events) FILTER (WHERE dimension = 'event_name') AS named,
           coalesce(bool_or(value = '${PAGEVIEW}'), false) AS names_pageviews
         FROM imported_totals WHERE ${OWN} AND dimension IN ('${WHOLE_SITE}', 'event_name') GROUP BY day
       )
       INSERT INTO imported_totals (${COLUMNS.join()})
       SELECT $1::int, $2::uuid, day, '${WHOLE_SITE}', NULL, 0, 0, 0, 0, 0,
         coalesce(named, 0) + CASE WHEN names_pageviews THEN 0 ELSE pageviews END - stated
       FROM days WHERE stated = 0 OR stated < named
       UNION ALL
       SELECT $1, $2, day, 'event_name', '${PAGEVIEW}', visitors, pageviews, 0, 0, 0, pageviews
       FROM days WHERE named IS NOT NULL AND NOT names_pageviews AND pageviews > 0`,
    );
  }
}
