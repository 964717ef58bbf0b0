/** Runs an embedded database in a process of its own, so that its memory and its crashes are not the benchmark's. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Row, Store } from './sql-engine';

export type Embedded = 'duckdb' | 'clickhouse';
export type Reply = { rows: Row[] } | { error: string };

/** Runs `statements` first. Queries must take turns. */
export async function openApart(kind: Embedded, folder: string, statements: string[]): Promise<Store> {
  const child = fork(join(__dirname, 'embedded.js'), [kind, folder]);
  const exited = once(child, 'exit');
  const store: Store = {
    async query(sql) {
      child.send(sql, () => {});
      const ended = exited.then((): Reply[] => [{ error: `${kind} ended` }]);
      const [reply] = (await Promise.race([once(child, 'message'), ended])) as [Reply];
      if ('error' in reply) throw new Error(reply.error);
      return reply.rows;
    },
    async close() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
  try {
    for (const sql of statements) await store.query(sql);
  } catch (error) {
    await store.close();
    throw error;
  }
  return store;
}
