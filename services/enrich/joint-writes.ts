/** Writes the few items of many sites in one transaction. It waits for no site, and leaves out any that needs care. */
import { Injectable } from '@nestjs/common';
import { groupBy } from '../../shared/group-by';
import { Database } from '../database/database';
import { isOutage } from '../database/failures';
import { FENCE_COLUMNS, type Fence } from '../log/fence';
import { LogWriter, type LogWrite } from '../log/log-writer';
import type { Arrival } from '../removal/screen';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { Entries } from './entries';
import { GroupCommit } from './group-commit';

const ITEMS_A_WRITE = 2000;

export interface SiteArrival extends Arrival {
  /** The public id. */
  site: string;
}

/** An outage is everyone's, and fails the jobs. Any other fault may be one site's, and shows again in its own write. */
function unlessOutage(error: unknown): undefined {
  if (isOutage(error)) throw error;
}

@Injectable()
export class JointWrites {
  private readonly groups = new GroupCommit<SiteArrival, Set<string>>(ITEMS_A_WRITE, (_, arrivals) =>
    this.write(arrivals),
  );

  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly entries: Entries,
    private readonly log: LogWriter,
    private readonly rollups: RollupScheduler,
  ) {}

  /** Answers with the sites that it left out, among which may be those of other calls. */
  add(arrivals: SiteArrival[]): Promise<Set<string>> {
    return this.groups.add('all', arrivals);
  }

  private async write(arrivals: SiteArrival[]): Promise<Set<string>> {
    const bySite = groupBy(arrivals, ({ site }) => site);
    // What was sent to a deleted site ends here.
    const sites = await this.sites.findMany([...bySite.keys()]);
    const fences = await this.fencesOf([...sites.values()]);
    const writes: LogWrite[] = [];
    for (const [publicId, site] of sites) {
      const fence = fences.get(site.id);
      const made = fence && (await this.entries.of(site, bySite.get(publicId)!, fence).catch(unlessOutage));
      if (fence && made?.failures.length === 0) writes.push({ site, entries: made.entries, fence });
    }
    const written = writes.length > 0 ? await this.log.appendMany(writes).catch(unlessOutage) : undefined;

    const left = new Set<string>();
    for (const [publicId, { id }] of sites) {
      if (written?.has(id)) this.rollups.requestSoon(publicId);
      else left.add(publicId);
    }
    return left;
  }

  private async fencesOf(sites: Site[]): Promise<Map<number, Fence>> {
    const rows = await this.database.query<Fence & { id: number }>(
      `SELECT id, ${FENCE_COLUMNS} FROM projects WHERE id = ANY ($1)`,
      [sites.map(({ id }) => id)],
    );
    return new Map(rows.map(({ id, ...fence }) => [id, fence]));
  }
}
