/** This process's DuckDB. It holds no data of its own, is opened by a query that needs it, and closes when idle. */
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { DuckDBConnection, DuckDBDoubleVector, DuckDBInstance } from '@duckdb/node-api';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import pLimit from 'p-limit';
import { Config } from '../config/config';

const INTERRUPT_MS = 50;
const IDLE_MS = 10_000;
/** DuckDB's vector size. */
const CHUNK_ROWS = 2048;
const AHEAD_MB = 16;
/** What does not fit in memory goes to disk, up to so many times as much. */
const SPILL_FACTOR = 20;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** One connection, whose variables and temporary tables last as long as it does. */
export class DuckSession {
  constructor(
    private readonly connection: DuckDBConnection,
    private readonly signal?: AbortSignal,
  ) {}

  /** Callers' text goes in `values`, as $1, $2 and so on. Cast counts and sums to DOUBLE to get numbers back. */
  async query<Row>(sql: string, values: string[] = []): Promise<Row[]> {
    this.signal?.throwIfAborted();
    const result = await this.connection.run(sql, values);
    try {
      return (await result.getRowObjectsJS()) as Row[];
    } finally {
      result.closeSync();
    }
  }

  /**
   * Any number of rows, in no order, as columns of a few thousand. All must be DOUBLE, and NULL becomes NaN. The arrays are used
   * again for the next rows.
   */
  async *numbers(sql: string, values: string[] = []): AsyncGenerator<Float64Array[]> {
    // To keep the rows in order, DuckDB would use one core, and stop whenever they are being read.
    await this.query(
      `SET SESSION preserve_insertion_order = false; SET streaming_buffer_size = '${AHEAD_MB}MB'`,
    );
    const result = await this.connection.stream(sql, values);
    try {
      const buffers = result.columnNames().map(() => new Float64Array(CHUNK_ROWS));
      for await (const chunk of result) {
        const { rowCount } = chunk;
        yield buffers.map((buffer, column) => {
          const vector = chunk.getColumnVector(column) as DuckDBDoubleVector;
          for (let row = 0; row < rowCount; row++) buffer[row] = vector.getItem(row) ?? NaN;
          return buffer.subarray(0, rowCount);
        });
      }
      this.signal?.throwIfAborted();
    } finally {
      result.closeSync();
    }
  }
}

@Injectable()
export class Duck implements OnApplicationShutdown {
  private instance: Promise<DuckDBInstance> | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private sessions = 0;
  // Each query holds one of Node's four pool threads, which files and password hashes need too.
  private readonly turn = pLimit(2);

  constructor(private readonly config: Config) {}

  query<Row>(sql: string, values?: string[], signal?: AbortSignal): Promise<Row[]> {
    return this.session((session) => session.query(sql, values), signal);
  }

  /** `work` holds a turn, so it must not wait for another. `signal` ends its queries. */
  session<Result>(work: (session: DuckSession) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.turn(async () => {
      signal?.throwIfAborted();
      clearTimeout(this.idleTimer);
      this.sessions++;
      let connection: DuckDBConnection | undefined;
      // Again and again, since DuckDB forgets an interrupt that comes before the query has begun.
      const watch = setInterval(() => signal?.aborted && connection?.interrupt(), INTERRUPT_MS);
      try {
        connection = await (await (this.instance ??= this.open())).connect();
        return await work(new DuckSession(connection, signal));
      } finally {
        clearInterval(watch);
        connection?.closeSync();
        if (--this.sessions === 0) this.idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
      }
    });
  }

  /** Why DuckDB refuses a pattern, if it does. Its RE2 knows less than the JavaScript port. */
  async patternFault(pattern: string): Promise<string | undefined> {
    try {
      await this.query(`SELECT regexp_matches('', $1::VARCHAR)`, [pattern]);
      return undefined;
    } catch (error) {
      const cause = /Invalid Input Error: (.*)/.exec((error as Error).message)?.[1];
      if (cause === undefined) throw error;
      return `is not a valid pattern: ${cause}`;
    }
  }

  onApplicationShutdown(): Promise<void> {
    clearTimeout(this.idleTimer);
    return this.close();
  }

  private async close(): Promise<void> {
    const { instance } = this;
    this.instance = undefined;
    (await instance?.catch(() => undefined))?.closeSync();
  }

  private async open(): Promise<DuckDBInstance> {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    const spill = join(this.config.dataDir, 'duckdb');
    await mkdir(spill, { recursive: true });
    const { reportMemoryMb } = this.config.observability;
    const instance = await DuckDBInstance.create(':memory:', {
      memory_limit: `${reportMemoryMb}MB`,
      max_temp_directory_size: `${reportMemoryMb * SPILL_FACTOR}MB`,
      temp_directory: join(spill, String(process.pid)),
      autoinstall_known_extensions: 'false',
      // Without them, freed memory stays with the process.
      allocator_background_threads: 'true',
    });
    // This setting exists only once the built-in Parquet extension has been loaded.
    const connection = await instance.connect();
    (await connection.run('SET GLOBAL parquet_metadata_cache = true')).closeSync();
    connection.closeSync();
    return instance;
  }
}
