/** Works off what is stale in a site, a slice at a time. Passes of several processes take turns under its lock. */
import { Logger } from '@nestjs/common';
import type { Database, Transaction } from '../database/database';
import { lock } from '../database/locks';
import type { EnrichContext } from '../enrich/enriched';
import { takeMarks } from '../log/stale-marks';
import { dueReplay, noteFailure, stepReplay } from '../replay/step-replay';
import type { Site } from '../sites/site';
import type { SitesRepository } from '../sites/sites.repository';
import { patchBusyQuarters } from './busy-quarters';
import { deriveFacts, outdate } from './derive';
import { LoadingDays } from './loading-days';
import { stepRebuild } from './rebuild';
import { sealDueBuckets } from './seal';
import { rebuildStaleDays } from './stale-days';
import { SITES_WITH_CHORES } from './work-due';
import { clearOldZone, finishZoneChange } from './zone-change';

const VISITORS_A_STEP = 12_000;
const SLICE_MS = 700;

const slice = (): number => performance.now() + SLICE_MS;

/** When the site needs its next pass, if it does. */
export type NextPass = 'now' | 'soon' | null;

export class RollupPass {
  private readonly loading = new LoadingDays();

  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly locate: EnrichContext['locate'],
  ) {}

  /** New events come first, and history only once they show. */
  async run(site: Site): Promise<NextPass> {
    const marksLeft = await this.deriveMarked(site, slice());
    const daysLeft = await this.locked(site, (tx, current) =>
      rebuildStaleDays(tx, current, slice(), (day) => this.loading.waits(current, day)),
    );
    if (daysLeft === 'due') return 'now';
    const choresLeft = (await this.hasChores(site)) && (await this.doChores(site));
    if (choresLeft || marksLeft) return 'now';
    return daysLeft === 'waiting' ? 'soon' : null;
  }

  /** Under a backlog it goes on for the whole slice: a day is then rebuilt once for many batches. */
  private async deriveMarked(site: Site, deadline: number): Promise<boolean> {
    let isBacklog: boolean | undefined;
    do isBacklog = await this.locked(site, (tx, current) => this.deriveStep(tx, current));
    while (isBacklog && performance.now() < deadline);
    return isBacklog ?? false;
  }

  private async deriveStep(tx: Transaction, site: Site): Promise<boolean> {
    const { stale, untagged, isFull } = await takeMarks(tx, site.id, VISITORS_A_STEP);
    const visitors = await deriveFacts(tx, site.id, stale);
    this.loading.note(site, stale);
    const quarters = [...stale.quarters].filter((at) => !untagged.has(at));
    const patched = await patchBusyQuarters(this.database, tx, site, { quarters, visitors });
    await outdate(tx, site.id, stale.quarters, patched);
    return isFull;
  }

  private async hasChores(site: Site): Promise<boolean> {
    const found = await this.database.query(
      `SELECT FROM (${SITES_WITH_CHORES}) due WHERE project_id = $2 LIMIT 1`,
      [Date.now(), site.id],
    );
    return found.length > 0;
  }

  /** Returns whether any may be left. */
  private async doChores(site: Site): Promise<boolean> {
    const areLeft = await this.locked(site, async (tx, current) => {
      if ((await clearOldZone(tx, site.id)) || (await stepRebuild(tx, current))) return true;
      await finishZoneChange(tx, site.id);
      return sealDueBuckets(tx, site.id, slice());
    });
    return areLeft || this.replay(site);
  }

  /** A step that fails must not fail the job: its retries would hold back the site's new events. */
  private async replay(site: Site): Promise<boolean> {
    const id = await dueReplay(this.database, site.id);
    if (!id) return false;
    try {
      const isThere = await this.locked(site, async (tx, current) => {
        await stepReplay(tx, id, { site: current, locate: this.locate });
        return true;
      });
      return isThere ?? false;
    } catch (error) {
      await noteFailure(this.database, id, error);
      new Logger('replay').warn(`A replay of site ${site.publicId} will be tried again: ${String(error)}`);
      return true;
    }
  }

  /** `work` gets the site as it is now. Its zone or currency may have changed, or it may be gone. */
  private locked<Result>(
    site: Site,
    work: (tx: Transaction, current: Site) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.database.transaction(async (tx) => {
      await lock(tx, 'rollup', site.id);
      const current = await this.sites.reread(site, tx);
      return current && work(tx, current);
    });
  }
}
