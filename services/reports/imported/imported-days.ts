/**
 * Another tool's daily totals in a report's range. A day counts only whole, only if the log has no event on it, and
 * from one import. All of that is decided here, at each report, so neither a late event nor an undo leaves work.
 */
import type { ImportedPart } from '../../../shared/api/reports';
import type { Dimension } from '../../../shared/catalogue';
import { IMPORT_SOURCES, type ImportSource } from '../../../shared/imports';
import type { Sql } from '../../database/database';
import { Calendar } from '../../time/calendar';
import type { Span } from '../../time/span';
import type { Addition, Query } from '../query';
import { FIGURES, WHOLE_SITE, type Figure } from './figures';
import { daysWithEvents, spanOfDate } from './native-days';

interface Choice {
  date: string;
  import_id: string;
  source: ImportSource;
  has_bounces: boolean;
  has_durations: boolean;
}
export type ImportedDay = Choice & Span & Record<Figure, number>;

const SUMS = FIGURES.map((name) => `coalesce(sum(${name}), 0) AS ${name}`).join();
const toolOf = ({ source }: Choice): string => IMPORT_SOURCES[source].tool;

/** Best first: a tool's own totals go before summed ones, and then the newer import wins. */
function candidates(sql: Sql, { site, range }: Query, dimension: string): Promise<Choice[]> {
  const calendar = new Calendar(site.timezone);
  return sql.query<Choice>(
    `SELECT day::text AS date, import_id, source,
       preview -> 'figures' ? 'bounce_rate' AS has_bounces, preview -> 'figures' ? 'session_time' AS has_durations
     FROM imported_days d JOIN imports ON imports.id = import_id
     WHERE d.project_id = $1 AND dimension = $2 AND day BETWEEN $3 AND $4 AND status = 'done'
     ORDER BY day, is_summed, started_at DESC`,
    [site.id, dimension, ...[range.from, range.to - 1].map((at) => calendar.dateOf(at))],
  );
}

const firstOfEachDay = (choices: Choice[]): Choice[] =>
  choices.filter(({ date }, index) => date !== choices[index - 1]?.date);

/** The rows of the chosen imports, each for its days. `$1` is the site, `$2` the dimension. */
const CHOSEN_ROWS = `
  unnest($3::uuid[], $4::date[]) chosen (import_id, day) CROSS JOIN LATERAL (
    SELECT value, ${FIGURES.join()} FROM imported_totals t
    WHERE project_id = $1 AND dimension = $2 AND t.import_id = chosen.import_id AND t.day = chosen.day OFFSET 0
  ) rows`;

export class ImportedDays {
  private constructor(
    private readonly sql: Sql,
    private readonly query: Query,
    /** In order. Those that the range only touches are among them. */
    private readonly all: ImportedDay[],
    private readonly isWanted: boolean,
  ) {}

  static async of(sql: Sql, query: Query, choice?: 'include' | 'exclude'): Promise<ImportedDays> {
    const { site } = query;
    const offered = firstOfEachDay(await candidates(sql, query, WHOLE_SITE));
    if (offered.length === 0) return new ImportedDays(sql, query, [], false);
    const native = await daysWithEvents(
      sql,
      site,
      offered.map(({ date }) => date),
    );
    const chosen = offered.filter(({ date }) => !native.has(date));
    const sums = await sql.query<{ date: string } & Record<Figure, number>>(
      `SELECT day::text AS date, ${SUMS} FROM ${CHOSEN_ROWS} GROUP BY day ORDER BY day`,
      [site.id, WHOLE_SITE, chosen.map(({ import_id }) => import_id), chosen.map(({ date }) => date)],
    );
    const choices = new Map(chosen.map((each) => [each.date, each]));
    const calendar = new Calendar(site.timezone);
    const days = sums.map((sum) => ({
      ...choices.get(sum.date)!,
      ...sum,
      ...spanOfDate(calendar, sum.date),
    }));
    return new ImportedDays(sql, query, days, choice !== 'exclude');
  }

  /** The days that count in a span. */
  within({ from, to }: Span): ImportedDay[] {
    if (!this.isWanted || this.query.filters.length > 0) return [];
    return this.all.filter((day) => day.from >= from && day.to <= to);
  }

  /** What each value gains, and the number of days that have the dimension. */
  async breakdown(dimension: Dimension): Promise<{ additions: Addition[]; days: number }> {
    const tools = new Map(this.within(this.query.range).map((day) => [day.date, toolOf(day)]));
    if (tools.size === 0) return { additions: [], days: 0 };
    // A day's rows come from the tool that gave its totals, though perhaps from another of its files.
    const offered = await candidates(this.sql, this.query, dimension);
    const chosen = firstOfEachDay(offered.filter((each) => tools.get(each.date) === toolOf(each)));
    const additions = await this.sql.query<Addition>(
      `SELECT value, sum(visitors) AS visitors, sum(pageviews) AS pageviews, sum(events) AS events_count
       FROM ${CHOSEN_ROWS} GROUP BY value`,
      [
        this.query.site.id,
        dimension,
        chosen.map(({ import_id }) => import_id),
        chosen.map(({ date }) => date),
      ],
    );
    return { additions, days: chosen.length };
  }

  /** For an answer: nothing, unless its range touches an imported day. */
  marking(counted: number): { imported?: ImportedPart } {
    const { all } = this;
    if (all.length === 0) return {};
    const tools = [...new Set(all.map(toolOf))];
    return {
      imported: {
        tools,
        first_day: all[0]!.date,
        last_day: all.at(-1)!.date,
        days: all.length,
        counted_days: counted,
      },
    };
  }
}
