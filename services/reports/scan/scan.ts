/** One report's turn at DuckDB. */
import type { DuckSession } from '../../database/duck';
import type { Facts } from './facts';

export interface Statement {
  sql: string;
  values: string[];
  /** They set variables that it reads. Each runs once in a scan. */
  needs?: Statement[];
}

export class Scan {
  private readonly done = new Set<string>();

  constructor(
    readonly facts: Facts,
    private readonly session: DuckSession,
    /** Work outside DuckDB has to stop at it too. */
    readonly signal: AbortSignal,
  ) {}

  async rows<Row>({ sql, values, needs }: Statement): Promise<Row[]> {
    await this.meet(needs);
    return this.session.query(sql, values);
  }

  /** See `DuckSession.numbers`. */
  async *numbers({ sql, values, needs }: Statement): AsyncGenerator<Float64Array[]> {
    await this.meet(needs);
    yield* this.session.numbers(sql, values);
  }

  private async meet(needs: Statement[] = []): Promise<void> {
    for (const need of needs) {
      if (this.done.has(need.sql)) continue;
      await this.rows(need);
      this.done.add(need.sql);
    }
  }
}
