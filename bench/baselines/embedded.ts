/** The process behind `openApart`. It answers each message of SQL with its rows. */
import { join } from 'node:path';
import type { Embedded, Reply } from './apart';
import { loadChdb } from './chdb';
import type { Row, Store } from './sql-engine';

const OPENERS: Record<Embedded, (folder: string) => Promise<Store>> = {
  async duckdb(folder) {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const instance = await DuckDBInstance.create(':memory:', { temp_directory: join(folder, 'spill') });
    const connection = await instance.connect();
    return {
      query: async (sql) => (await connection.runAndReadAll(sql)).getRowObjectsJson(),
      close: async () => instance.closeSync(),
    };
  },
  async clickhouse(folder) {
    const session = new (loadChdb().Session)(folder);
    return {
      query: async (sql) =>
        (session.query(sql, 'JSONEachRow').match(/.+/g) ?? []).map((line) => JSON.parse(line) as Row),
      close: async () => session.close(),
    };
  },
};

const [kind, folder] = process.argv.slice(2) as [Embedded, string];
const opened = OPENERS[kind](folder);

process.on('message', async (sql: string) => {
  const reply: Reply = await (await opened).query(sql).then(
    (rows) => ({ rows }),
    (error: Error) => ({ error: error.message }),
  );
  process.send!(reply);
});
process.on('disconnect', async () => {
  await (await opened).close();
  process.exit();
});
