/** The state of the whole installation. It is read from Postgres and the queue, so every process tells the same. */
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Overview } from '../../shared/api/console';
import { CONSOLE_LIMITS } from '../../shared/console-limits';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { readQueueStates } from '../observability/queue-states';
import { ProcessRegistry } from '../processes/process-registry';
import { durabilityWarnings } from '../queue/durability';
import { Queues } from '../queue/queues';
import { MINUTE } from '../time/span';
import { Intake } from './intake';

type Totals = Pick<Overview, 'sites_behind' | 'failed_items' | 'database_bytes'>;

function holdUps({ queues, processes }: Pick<Overview, 'queues' | 'processes'>): string[] {
  const paused = queues?.filter((queue) => queue.is_paused) ?? [];
  return [
    ...(queues ? [] : ['The queue cannot be reached, so no event is accepted.']),
    ...(processes.some(({ roles }) => roles.includes('worker'))
      ? []
      : ['No worker is running. Accepted events wait in the queue, and reports stand still.']),
    ...paused.map(({ name }) => `The queue "${name}" is paused. Its jobs wait until it is resumed.`),
  ];
}

@Injectable()
export class Overviews {
  /** The console asks every few seconds. Adding up the database's files is too slow for that. */
  private readonly size = new LRUCache<'database', number>({
    max: 1,
    ttl: MINUTE,
    fetchMethod: async () =>
      (
        await this.database.query<{ bytes: number }>('SELECT pg_database_size(current_database()) AS bytes')
      )[0]!.bytes,
  });

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly registry: ProcessRegistry,
    private readonly intake: Intake,
    private readonly config: Config,
  ) {}

  async read(): Promise<Overview> {
    const [queues, risks, processes, intake, drops, totals] = await Promise.all([
      readQueueStates(this.queues),
      durabilityWarnings(this.database, this.config.redisUrl),
      this.processes(),
      this.intake.read(),
      this.drops(),
      this.totals(),
    ]);
    return {
      warnings: [...holdUps({ queues, processes }), ...risks],
      intake,
      queue_backend: this.config.redisUrl ? 'redis' : 'postgres',
      queues,
      drops,
      processes,
      ...totals,
    };
  }

  private async processes(): Promise<Overview['processes']> {
    return (await this.registry.list()).map(({ id, host, pid, roles, version, started_at, seen_at }) => ({
      ...{ id, host, pid, roles, version },
      started_at: started_at.toISOString(),
      seen_at: seen_at.toISOString(),
    }));
  }

  private drops(): Promise<Overview['drops']> {
    return this.database.query(
      `SELECT reason, coalesce(sum(count) FILTER (WHERE day = current_date), 0) AS today, sum(count) AS recent
       FROM dropped_events WHERE day > current_date - ${CONSOLE_LIMITS.dropDays}
       GROUP BY reason ORDER BY recent DESC, reason`,
    );
  }

  private async totals(): Promise<Totals> {
    const marked = (table: string): string => `EXISTS (SELECT FROM ${table} WHERE project_id = projects.id)`;
    const [row] = await this.database.query<Omit<Totals, 'database_bytes'>>(
      `SELECT (SELECT count(*) FROM failed_items JOIN projects ON id = project_id) AS failed_items,
         (SELECT count(*) FROM projects
          WHERE ${['stale_marks', 'stale_quarters', 'rebuilds', 'zone_changes'].map(marked).join(' OR ')}) AS sites_behind`,
    );
    return { ...row!, database_bytes: await this.size.forceFetch('database') };
  }
}
