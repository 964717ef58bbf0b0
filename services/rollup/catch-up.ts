/** Lets a report see a site's latest events, also when the site is waiting for its turn among many. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import type { Site } from '../sites/site';
import { RollupScheduler } from './rollup-scheduler';

const LATE_MS = 1000;
/** More marks, or larger ones, are a backlog, which no report waits for. */
const MOST_MARKS = 200;
const MOST_VISITORS = 500;
const LONGEST_WAIT_MS = 500;
const LOOK_MS = 25;

interface Pending {
  last: number | null;
  is_worth_waiting: boolean | null;
}

@Injectable()
export class CatchUp {
  constructor(
    private readonly database: Database,
    private readonly scheduler: RollupScheduler,
  ) {}

  /** Moves the site's pass ahead. It waits a moment for that only if a little work has been left for long. */
  async before(site: Site): Promise<void> {
    const [pending] = await this.database.query<Pending>(
      `SELECT max(id) AS last, min(marked_at) < now() - interval '${LATE_MS} ms'
         AND count(*) < ${MOST_MARKS} AND sum(cardinality(visitors) + cardinality(orders)) < ${MOST_VISITORS} AS is_worth_waiting
       FROM (SELECT * FROM stale_marks WHERE project_id = $1 ORDER BY id LIMIT ${MOST_MARKS}) oldest`,
      [site.id],
    );
    const { last, is_worth_waiting } = pending!;
    if (last === null) return;
    this.scheduler.hurry(site.publicId);
    if (!is_worth_waiting) return;
    const deadline = performance.now() + LONGEST_WAIT_MS;
    do await sleep(LOOK_MS);
    while (performance.now() < deadline && (await this.isBehind(site, last)));
  }

  private async isBehind(site: Site, mark: number): Promise<boolean> {
    const left = await this.database.query(
      `SELECT FROM stale_marks WHERE project_id = $1 AND id <= $2
       UNION ALL SELECT FROM stale_quarters WHERE project_id = $1 LIMIT 1`,
      [site.id, mark],
    );
    return left.length > 0;
  }
}
