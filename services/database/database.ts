/** The connection pool, and the few ways in which repositories talk to Postgres. */
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Pool, TypeOverrides, types, type PoolClient } from 'pg';
import { from as copyFrom, to as copyTo } from 'pg-copy-streams';
import { copyLines, type CopyValue } from './copy-format';

export interface Sql {
  query<Row = unknown>(text: string, values?: unknown[]): Promise<Row[]>;
}

const CURSOR_ROWS = 10_000;

export const hasTable = async (sql: Sql, name: string): Promise<boolean> =>
  (await sql.query('SELECT WHERE to_regclass($1) IS NOT NULL', [name])).length > 0;

/** For a transaction that takes as long as the data is large. A hosted Postgres often sets such limits. */
export async function withoutTimeouts(tx: Transaction): Promise<void> {
  await tx.query(
    'SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0',
  );
}

export class Transaction implements Sql {
  constructor(private readonly client: PoolClient) {}

  async query<Row = unknown>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.client.query(text, values)).rows as Row[];
  }

  /** Hands over the rows of a query of any size, holding only a few thousand at once. */
  async each<Row>(text: string, take: (row: Row) => void): Promise<void> {
    await this.query(`DECLARE each_row NO SCROLL CURSOR FOR ${text}`);
    let rows: Row[];
    do {
      rows = await this.query<Row>(`FETCH ${CURSOR_ROWS} FROM each_row`);
      rows.forEach(take);
    } while (rows.length === CURSOR_ROWS);
    await this.query('CLOSE each_row');
  }

  async copyIn(table: string, columns: readonly string[], rows: CopyValue[][]): Promise<void> {
    if (rows.length > 0) await this.load(table, columns, copyLines(rows));
  }

  /** The rows of a query in COPY's text format, a line each. */
  dump(text: string): Readable {
    // Closing the connection fails a stream that its reader has already left.
    return this.client.query(copyTo(`COPY (${text}) TO STDOUT`)).on('error', () => {});
  }

  /** Takes rows in COPY's text format, such as `dump` gives. */
  async load(
    table: string,
    columns: readonly string[],
    lines: Iterable<Buffer> | AsyncIterable<Buffer>,
  ): Promise<void> {
    await pipeline(lines, this.client.query(copyFrom(`COPY ${table} (${columns.join()}) FROM STDIN`)));
  }

  /** Writes the rows of a query as CSV. COPY takes no parameters. */
  async copyOut(text: string, destination: Writable): Promise<void> {
    await pipeline(this.client.query(copyTo(`COPY (${text}) TO STDOUT (FORMAT csv)`)), destination);
  }
}

export class Database implements Sql {
  private readonly pool: Pool;

  constructor(url: string, connections = 20) {
    // Counts, milliseconds and minor units all fit a double.
    const parsers = new TypeOverrides();
    parsers.setTypeParser(types.builtins.INT8, Number);
    parsers.setTypeParser(types.builtins.NUMERIC, Number);
    this.pool = new Pool({
      connectionString: url,
      max: connections,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      application_name: 'footfall',
      // Without keep-alives, a machine that vanishes holds its locks for two hours.
      options:
        '-c jit=off -c TimeZone=UTC -c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3',
      types: parsers,
    });
    // A lost connection fails the query that uses it. Without listeners it would also end the process.
    this.pool.on('error', () => {});
    this.pool.on('connect', (client) => client.on('error', () => {}));
  }

  async query<Row = unknown>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.pool.query(text, values)).rows as Row[];
  }

  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.within('BEGIN', work);
  }

  /** Reads that all see the same moment. */
  snapshot<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.within('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', work);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async within<Result>(begin: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect();
    try {
      await client.query(begin);
      const result = await work(new Transaction(client));
      await client.query('COMMIT');
      client.release();
      return result;
    } catch (error) {
      // Closing rolls back in any state, also half way through a COPY, where a ROLLBACK would wait for ever.
      client.release(true);
      throw error;
    }
  }
}
