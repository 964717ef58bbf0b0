/** Where the live visitors are, read from the log. */
import { Injectable } from '@nestjs/common';
import type { LivePages } from '../../shared/api/live';
import { Database } from '../database/database';
import type { Site } from '../sites/site';
import type { Span } from '../time/span';

@Injectable()
export class LiveRepository {
  constructor(private readonly database: Database) {}

  /**
   * Each visitor is on the page of their latest event. A ping keeps them live but does not place them, since
   * a page sends its last one as it is left. One who has only pinged lately is on their visit's last page.
   */
  async pages(site: Site, { from, to }: Span, limit: number): Promise<LivePages> {
    const rows = await this.database.query<{
      page: string;
      visitors: number;
      everyone: number;
      pages: number;
    }>(
      `SELECT page, count(*) AS visitors, sum(count(*)) OVER () AS everyone, count(*) OVER () AS pages
       FROM (
         SELECT DISTINCT ON (visitor) page FROM (
           SELECT visitor, page, at, event_id FROM events
           WHERE project_id = $1 AND type = 'event' AND at >= from_ms($2) AND at < from_ms($3)
           UNION ALL SELECT visitor, exit_page, ended_at, NULL FROM visits
           WHERE project_id = $1 AND ended_at >= from_ms($2) AND ended_at < from_ms($3)
         ) active ORDER BY visitor, event_id IS NULL, at DESC, event_id DESC
       ) placed GROUP BY page ORDER BY visitors DESC, page COLLATE "C" LIMIT $4`,
      [site.id, from, to, limit],
    );
    return {
      live_visitors: rows[0]?.everyone ?? 0,
      rows: rows.map(({ page, visitors }) => ({ page, visitors })),
      total_rows: rows[0]?.pages ?? 0,
    };
  }
}
