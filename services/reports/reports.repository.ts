/** The figures that come straight from Postgres. */
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import type { Site } from '../sites/site';
import type { Span } from '../time/span';

@Injectable()
export class ReportsRepository {
  constructor(private readonly database: Database) {}

  /** Events come from the log, with no wait for the rollup job. Visits add those who only sent a ping. */
  async activeVisitors(site: Site, { from, to }: Span): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      `SELECT count(*) FROM (
         SELECT visitor FROM events WHERE project_id = $1 AND type = 'event' AND at >= from_ms($2) AND at < from_ms($3)
         UNION SELECT visitor FROM visits WHERE project_id = $1 AND ended_at >= from_ms($2) AND ended_at < from_ms($3)
       ) active`,
      [site.id, from, to],
    );
    return row!.count;
  }

  /** In minor units of each currency that is not the site's. Unlike `<>`, two ranges can use an index. */
  unconverted(site: Site, { from, to }: Span): Promise<{ currency: string; amount: number }[]> {
    return this.database.query(
      `SELECT currency, sum(amount) AS amount FROM credits
       WHERE project_id = $1 AND at >= from_ms($2) AND at < from_ms($3) AND (currency < $4 OR currency > $4)
       GROUP BY 1 ORDER BY 1`,
      [site.id, from, to, site.currency],
    );
  }
}
