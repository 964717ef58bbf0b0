/** Works off what is stale in a site, a slice at a time. Passes of several processes take turns under its lock. */
import { Logger } from '@nestjs/common';
import type { Database } from '../database/database';
import type { EnrichContext } from '../enrich/enriched';
import { dueReplay, noteFailure, stepReplay } from '../replay/step-replay';
import type { Site } from '../sites/site';
import { stepRebuild } from './rebuild';
import { slice, type Refresher } from './refresh';
import { sealDueBuckets } from './seal';
import { underRollupLock } from './site-lock';
import { SITES_WITH_CHORES } from './work-due';
import { clearOldZone, finishZoneChange } from './zone-change';

/** When the site needs its next pass, if it does. */
export type NextPass = 'now' | 'soon' | null;

export class RollupPass {
  constructor(
    private readonly database: Database,
    private readonly refresher: Refresher,
    private readonly locate: EnrichContext['locate'],
  ) {}

  /** New events come first, and history only once they show. */
  async run(site: Site): Promise<NextPass> {
    const { marksLeft, daysLeft } = await this.refresher.refresh(site);
    if (daysLeft === 'due') return 'now';
    const choresLeft = (await this.hasChores(site)) && (await this.doChores(site));
    if (choresLeft || marksLeft) return 'now';
    return daysLeft === 'waiting' ? 'soon' : null;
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
    const areLeft = await underRollupLock(this.database, site, async (tx, current) => {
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
      const isThere = await underRollupLock(this.database, site, async (tx, current) => {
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
}
