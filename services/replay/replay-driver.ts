/** Sees a replay through without a queue. A server that runs meanwhile takes turns at the same steps. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { NewReplay, Replay } from '../../shared/api/replays';
import { StartupError } from '../config/startup-error';
import type { Database } from '../database/database';
import { openGeo } from '../enrich/geo';
import { Refresh } from '../rollup/refresh';
import { RollupPass } from '../rollup/rollup-pass';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { findReplay } from './replays';
import { startReplay } from './start-replay';

const IDLE_MS = 200;
const GONE = 'The site was reset or deleted meanwhile.';

interface Job {
  site: Site;
  id: string;
  isNew: boolean;
}

export class ReplayDriver {
  private readonly sites: SitesRepository;
  private readonly pass: RollupPass;

  /** `signal` ends the work after the step under way. */
  constructor(
    private readonly database: Database,
    geoDatabase: string | null,
    private readonly signal: AbortSignal,
  ) {
    this.sites = new SitesRepository(database);
    this.pass = new RollupPass(database, new Refresh(database), openGeo(geoDatabase));
  }

  async start(publicId: string, request: Omit<NewReplay, 'site'>): Promise<Job> {
    const site = await this.sites.find(publicId);
    if (!site) throw new StartupError(GONE);
    // The cause of an earlier failure may have been mended, so there is no need to sit out its rest.
    await this.database.query(
      'UPDATE replays SET failure = NULL, due_at = now() WHERE project_id = $1 AND failure IS NOT NULL',
      [site.id],
    );
    return { site, ...(await startReplay(this.database, site, request)) };
  }

  async finish({ site, id }: Job, onProgress: (share: number) => void): Promise<Replay> {
    for (;;) {
      const hasWorked = (await this.pass.run(site)) !== null;
      const replay = await findReplay(this.database, id);
      if (!replay) throw new StartupError(GONE);
      onProgress(replay.progress);
      if (replay.finished_at) return replay;
      if (this.signal.aborted)
        throw new DOMException(
          'Stopped. A running server goes on from here, and so does the same command.',
          'AbortError',
        );
      // With nothing to do, this one may be waiting for another that fails.
      const [failed] = await this.database.query<{ failure: string }>(
        'SELECT failure FROM replays WHERE project_id = $1 AND failure IS NOT NULL AND (id = $2 OR NOT $3)',
        [site.id, id, hasWorked],
      );
      if (failed)
        throw new StartupError(`A step failed: ${failed.failure}. The same command goes on from there.`);
      if (!hasWorked) await sleep(IDLE_MS);
    }
  }
}
