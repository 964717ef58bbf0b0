/** Copies the facts of a span from Postgres into one part: a Parquet file for each table. */
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Database } from '../../database/database';
import { Duck } from '../../database/duck';
import { factQueries } from '../../facts/fact-queries';
import type { Span } from '../../time/span';
import { conversion, CSV_FILES, draftOf } from './conversion';
import { fileOf, partName, TABLES, type Extent } from './layout';

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

@Injectable()
export class ParquetExport {
  /** A second conversion would take the reports' turn at DuckDB, and their memory. */
  private readonly turn = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly duck: Duck,
  ) {}

  /** Gives the part's name, which starts with `label`. Each file appears whole or not at all. */
  async write(projectId: number, span: Span, folder: string, label: string): Promise<string> {
    const drafts = await mkdtemp(join(folder, 'export-'));
    try {
      const queries = factQueries(projectId, span);
      await this.database.snapshot(async (tx) => {
        for (const name of CSV_FILES) await tx.copyOut(queries[name], createWriteStream(join(drafts, name)));
      });
      const [extent] = await this.turn(() => this.duck.query<Extent>(conversion(drafts, span)));
      const part = partName(`${label}.${randomUUID()}`, extent!);
      await Promise.all(TABLES.map((table) => flush(draftOf(drafts, table))));
      for (const table of TABLES) await rename(draftOf(drafts, table), join(folder, fileOf(part, table)));
      return part;
    } finally {
      await rm(drafts, { recursive: true, force: true });
    }
  }
}
