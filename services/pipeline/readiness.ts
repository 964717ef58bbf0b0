/** Whether this process can do what its roles ask of it. */
import { Injectable } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Problem } from '../http/problem';
import { Roles } from '../processes/roles';
import { isBrimming } from '../queue/backlog';
import { queueDepth } from '../queue/enrich-jobs';
import { Queues } from '../queue/queues';
import { withTimeout } from '../time/timeout';

const TIMEOUT_MS = 5000;

const ask = <Result>(what: string, call: Promise<Result>): Promise<Result> =>
  withTimeout(call, TIMEOUT_MS).catch(() => {
    throw Problem.unavailable(`The ${what} is not available. Try again shortly.`);
  });

@Injectable()
export class Readiness {
  private isDraining = false;

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly roles: Roles,
    private readonly config: Config,
  ) {}

  /** From now on a balancer is told to send nothing more. */
  beginDraining(): void {
    this.isDraining = true;
  }

  /** Throws a 503 that says why not. */
  async check(): Promise<void> {
    if (this.isDraining) throw Problem.unavailable('This process is stopping.');
    // With queues in Redis, ingest goes on taking the beacons of known sites while Postgres is down.
    if (this.roles.has('api') || this.roles.has('worker'))
      await ask('database', this.database.query('SELECT'));
    const [live, bulk] = await ask(
      'queue',
      Promise.all([queueDepth(this.queues.enrich), queueDepth(this.queues.bulk)]),
    );
    // Not at the limit itself, which one site can reach alone: a balancer would then shut out all the others.
    if (this.roles.takesEvents && isBrimming(live + bulk, this.config.maxQueueDepth))
      throw Problem.unavailable('The queue is too deep to take more.');
  }
}
