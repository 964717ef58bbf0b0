import type { Database, Transaction } from '../database/database';
import { lock } from '../database/locks';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';

/** `work` gets the site as it is now: its zone or currency may have changed. It does not run if the site is gone. */
export function underRollupLock<Result>(
  database: Database,
  site: Site,
  work: (tx: Transaction, current: Site) => Promise<Result>,
): Promise<Result | undefined> {
  return database.transaction(async (tx) => {
    await lock(tx, 'rollup', site.id);
    const current = await new SitesRepository(database).reread(site, tx);
    return current && work(tx, current);
  });
}
