/** One transaction that holds the migrations' lock and does the work, so that a kill ends both together. */
import type { PoolClient } from 'pg';
import type { MigrationExecutor, QueryRunner } from 'typeorm';
import { MIGRATIONS } from '../../migrations';
import { oneLine } from '../config/startup-error';
import { Transaction, withoutTimeouts } from './database';
import { lock } from './locks';

// Else a killed process's statement runs to its end, with the lock. Postgres on Windows refuses the setting.
const NOTICE_A_KILL = `DO $$ BEGIN
  SET LOCAL client_connection_check_interval = '1s';
EXCEPTION WHEN invalid_parameter_value THEN END $$`;

const SCRATCH = 'footfall_scratch';

export class SchemaChange {
  constructor(
    readonly tx: Transaction,
    private readonly runner: QueryRunner,
    private readonly executor: MigrationExecutor,
  ) {}

  /** Runs the migrations that are still to do, or only those of `among`. Returns their names. */
  async runMigrations(among?: string[], progress?: (done: number, total: number) => void): Promise<string[]> {
    const due = (await this.executor.getPendingMigrations()).filter(
      ({ name }) => among?.includes(name) ?? true,
    );
    for (const [index, migration] of due.entries()) {
      await this.executor.executeMigration(migration).catch((cause: unknown) => {
        throw new Error(`Migration ${migration.name} failed, and nothing was changed: ${oneLine(cause)}`, {
          cause,
        });
      });
      progress?.(index + 1, due.length);
    }
    return due.map(({ name }) => name);
  }

  /** Drops what these migrations made, and nothing else. Running them in a scratch schema tells what that is. */
  async dropAllOf(applied: string[]): Promise<void> {
    await this.tx.query(`SAVEPOINT scratch; CREATE SCHEMA ${SCRATCH}; SET LOCAL search_path = ${SCRATCH}`);
    for (const Migration of MIGRATIONS.filter(({ name }) => applied.includes(name)))
      await new Migration().up(this.runner);
    const made = await this.tx.query<{ type: string; identity: string }>(
      `SELECT type, identity FROM pg_depend, pg_identify_object(classid, objid, 0)
       WHERE refclassid = 'pg_namespace'::regclass AND refobjid = '${SCRATCH}'::regnamespace
       ORDER BY type <> 'table'`,
    );
    await this.tx.query('ROLLBACK TO scratch; RELEASE scratch; DROP TABLE migrations');
    for (const { type, identity } of made) {
      const kind = type.replace(/ object$|^composite /, '');
      await this.tx.query(`DROP ${kind} IF EXISTS ${identity.replaceAll(`${SCRATCH}.`, '')} CASCADE`);
    }
  }
}

/** All or nothing, and one process at a time. */
export async function changeSchema<Result>(
  url: string,
  work: (change: SchemaChange) => Promise<Result>,
): Promise<Result> {
  // It is large, and most starts have no migration to run.
  const typeorm = await import('typeorm');
  const source = await new typeorm.DataSource({
    type: 'postgres',
    url,
    migrations: MIGRATIONS,
    applicationName: 'footfall-schema',
  }).initialize();
  const runner = source.createQueryRunner();
  try {
    const tx = new Transaction((await runner.connect()) as PoolClient);
    await runner.startTransaction();
    await withoutTimeouts(tx);
    await tx.query(NOTICE_A_KILL);
    await lock(tx, 'migrations');
    const result = await work(new SchemaChange(tx, runner, new typeorm.MigrationExecutor(source, runner)));
    await runner.commitTransaction();
    return result;
  } finally {
    // Closing rolls back in any state, also half way through a COPY.
    await source.destroy();
  }
}
