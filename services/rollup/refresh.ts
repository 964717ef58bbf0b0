/** Takes a slice of a site's new events into its visits, credit and rollups. It needs nothing but Postgres. */
import type { Database, Transaction } from '../database/database';
import { takeMarks } from '../log/stale-marks';
import type { Site } from '../sites/site';
import { patchBusyQuarters } from './busy-quarters';
import { deriveFacts, outdate } from './derive';
import { LoadingDays } from './loading-days';
import { underRollupLock } from './site-lock';
import { rebuildStaleDays, type DaysLeft } from './stale-days';

const VISITORS_A_STEP = 12_000;
const SLICE_MS = 700;

/** The deadline of a slice of work that starts now. */
export const slice = (): number => performance.now() + SLICE_MS;

interface Derived {
  visitors: number;
  marksLeft: boolean;
}

export interface Refreshed extends Derived {
  daysLeft: DaysLeft;
}

export interface Refresher {
  refresh(site: Site): Promise<Refreshed>;
}

export class Refresh implements Refresher {
  private readonly loading = new LoadingDays();

  constructor(private readonly database: Database) {}

  async refresh(site: Site): Promise<Refreshed> {
    const derived = await this.deriveMarked(site, slice());
    const daysLeft = await underRollupLock(this.database, site, (tx, current) =>
      rebuildStaleDays(tx, current, slice(), (day) => this.loading.waits(current, day)),
    );
    return { ...derived, daysLeft: daysLeft ?? 'none' };
  }

  /** Under a backlog it goes on for the whole slice: a day is then rebuilt once for many batches. */
  private async deriveMarked(site: Site, deadline: number): Promise<Derived> {
    let visitors = 0;
    let step: Derived | undefined;
    do {
      step = await underRollupLock(this.database, site, (tx, current) => this.deriveStep(tx, current));
      visitors += step?.visitors ?? 0;
    } while (step?.marksLeft && performance.now() < deadline);
    return { visitors, marksLeft: step?.marksLeft ?? false };
  }

  private async deriveStep(tx: Transaction, site: Site): Promise<Derived> {
    const { stale, untagged, isFull } = await takeMarks(tx, site.id, VISITORS_A_STEP);
    const visitors = await deriveFacts(tx, site.id, stale);
    this.loading.note(site, stale);
    const quarters = [...stale.quarters].filter((at) => !untagged.has(at));
    const patched = await patchBusyQuarters(this.database, tx, site, { quarters, visitors });
    await outdate(tx, site.id, stale.quarters, patched);
    return { visitors: visitors.size, marksLeft: isFull };
  }
}
