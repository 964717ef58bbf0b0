/** Fills a site with made-up events, and takes them out again. */
import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { NewTestData, TestData } from '../../shared/api/test-tools';
import { LIMITS } from '../../shared/limits';
import { TEST_DATA, TEST_VISITOR_PREFIX } from '../../shared/test-tools';
import { AuditLog } from '../audit/audit-log';
import { Database, type Sql } from '../database/database';
import { Problem } from '../http/problem';
import { Throttle } from '../http/throttle';
import { Batcher } from '../ingest/batcher';
import { IngestService } from '../ingest/ingest.service';
import type { QueuedEvent } from '../queue/jobs';
import { givingWay } from '../removal/giving-way';
import { LogEraser } from '../removal/log-eraser';
import { ofVisitors } from '../removal/site-tables';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import type { Site } from '../sites/site';
import { testEvents } from './test-events';

/** As an import's, generated events are not metered and reach no webhook. */
const AS_IMPORT = '00000000-0000-4000-8000-000000000000';
const VISITORS_A_STEP = 2000;

@Injectable()
export class TestDataService {
  private readonly runs = new Throttle(
    TEST_DATA.runsPerMinute,
    60,
    `Test data may be generated ${TEST_DATA.runsPerMinute} times a minute.`,
  );

  constructor(
    private readonly database: Database,
    private readonly ingest: IngestService,
    private readonly batcher: Batcher,
    private readonly rollups: RollupScheduler,
    private readonly audit: AuditLog,
  ) {}

  async count(site: Site): Promise<TestData> {
    return this.countOf(this.database, site, await this.visitorsOf(this.database, site));
  }

  async generate(site: Site, user: User, { events, days }: NewTestData): Promise<TestData> {
    if ((await this.count(site)).events + events > TEST_DATA.mostStored)
      throw new Problem(409, `A site may hold ${TEST_DATA.mostStored} test events. Remove some first.`);
    await this.runs.take(user.id);
    const made = testEvents({ events, days, domain: site.domain, seed: randomInt(2 ** 31), now: Date.now() });
    for (let start = 0; start < made.length; start += LIMITS.eventsPerBatch) {
      const items: QueuedEvent[] = [];
      for (const event of made.slice(start, start + LIMITS.eventsPerBatch))
        items.push({
          ...(await this.ingest.anonymise(site, event, { fromBrowser: false })),
          import_id: AS_IMPORT,
        });
      await this.batcher.add(site.publicId, items, { urgent: true });
    }
    await this.audit.record(site, user, 'test_data.generated', `Generated ${events} test events`);
    return { events, visitors: new Set(made.map(({ visitor_id }) => visitor_id)).size };
  }

  /** Returns what there was. In steps, between which the site's live events are written. */
  async remove(site: Site, user: User): Promise<TestData> {
    const all = await this.visitorsOf(this.database, site);
    const removed = { events: 0, visitors: 0 };
    for (let start = 0; start < all.length; start += VISITORS_A_STEP) {
      const { events, visitors } = await this.erase(site, all.slice(start, start + VISITORS_A_STEP));
      removed.events += events;
      removed.visitors += visitors;
    }
    await this.audit.record(site, user, 'test_data.removed', `Removed ${removed.events} test events`);
    this.rollups.requestSoon(site.publicId);
    return removed;
  }

  private erase(site: Site, visitors: number[]): Promise<TestData> {
    return givingWay(this.database, async (tx) => {
      const log = await LogEraser.open(tx, site.id);
      if (!log) throw new Problem(409, 'The website has just been reset or deleted.');
      const held = await this.countOf(tx, site, visitors);
      await log.events(visitors);
      await log.money(`source <> 'payment' AND visitor = ANY($2)`, visitors);
      await log.query(
        'DELETE FROM subscription_changes WHERE project_id = $1 AND visitor = ANY($2)',
        visitors,
      );
      await log.finish();
      await log.query(
        'DELETE FROM visitors WHERE project_id = $1 AND number = ANY($2) AND visitor_id ^@ $3',
        visitors,
        TEST_VISITOR_PREFIX,
      );
      return held;
    });
  }

  private async visitorsOf(sql: Sql, site: Site): Promise<number[]> {
    const rows = await sql.query<{ number: number }>(
      'SELECT number FROM visitors WHERE project_id = $1 AND visitor_id ^@ $2',
      [site.id, TEST_VISITOR_PREFIX],
    );
    return rows.map(({ number }) => number);
  }

  private async countOf(sql: Sql, site: Site, visitors: number[]): Promise<TestData> {
    const [counts] = await sql.query<TestData>(
      `SELECT count(*) AS events, count(DISTINCT visitor) AS visitors FROM events
       WHERE ${ofVisitors('$2')} AND type = 'event'`,
      [site.id, visitors],
    );
    return counts!;
  }
}
