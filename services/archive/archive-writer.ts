/** Writes a site as one ZIP. A file at a time goes through the disk, so the download starts at once. */
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { ZipFile } from 'yazl';
import type { Transaction } from '../database/database';
import { Duck } from '../database/duck';
import { allVisitorsOf } from '../removal/site-tables';
import type { Site } from '../sites/site';
import { Downloads } from './downloads';
import { DOCUMENT_NAMES, FORMAT, MANIFEST, VERSION, type Manifest } from './format/documents';
import { EVENTS, WHOLE_TABLES, type Table } from './format/tables';
import { writeParquet } from './parquet-files';
import { SiteDocuments } from './site-documents';
import { Workspace } from './workspace';

interface Part {
  name: string;
  table: Table;
  where: string;
}

const asFile = (document: unknown): Buffer => Buffer.from(`${JSON.stringify(document, null, 2)}\n`);

async function partsOf(tx: Transaction, { id }: Site): Promise<Part[]> {
  const months = await tx.query<{ month: string }>(
    `SELECT to_char(generate_series(date_trunc('month', min(first_at)), now() + '1 day', '1 month'), 'YYYY-MM') AS month
     FROM visitors WHERE project_id = $1`,
    [id],
  );
  const ofSite = `t.project_id = ${id}`;
  const byIndex = allVisitorsOf(id, 't');
  return [
    ...months.map(({ month }) => ({
      name: `${EVENTS.name}/${month}.parquet`,
      table: EVENTS,
      where: `${ofSite} AND ${byIndex} AND t.at >= '${month}-01' AND t.at < date '${month}-01' + interval '1 month'`,
    })),
    ...WHOLE_TABLES.map((table) => ({ name: `${table.name}.parquet`, table, where: ofSite })),
  ];
}

@Injectable()
export class ArchiveWriter {
  constructor(
    private readonly downloads: Downloads,
    private readonly documents: SiteDocuments,
    private readonly workspace: Workspace,
    private readonly duck: Duck,
  ) {}

  async stream(site: Site): Promise<Readable> {
    const documents = await this.documents.read(site);
    return this.downloads.start(site, async (tx, file, signal) => {
      const zip = new ZipFile();
      const sending = pipeline(zip.outputStream, file, { end: false, signal });
      sending.catch(() => {});
      for (const name of DOCUMENT_NAMES) zip.addBuffer(asFile(documents[name]), `${name}.json`);
      const manifest: Manifest = {
        format: FORMAT,
        version: VERSION,
        exported_at: new Date().toISOString(),
        site: site.domain,
        rows: await this.workspace.use((folder) => this.addTables(zip, tx, site, folder, signal)),
      };
      zip.addBuffer(asFile(manifest), MANIFEST);
      zip.end();
      await sending;
    });
  }

  private async addTables(
    zip: ZipFile,
    tx: Transaction,
    site: Site,
    folder: string,
    signal: AbortSignal,
  ): Promise<Manifest['rows']> {
    const counts: Manifest['rows'] = {};
    const path = join(folder, 'part');
    for (const { name, table, where } of await partsOf(tx, site)) {
      signal.throwIfAborted();
      const rows = await writeParquet(this.duck, tx, table, { where, path });
      if (rows > 0 || table !== EVENTS) {
        counts[name] = rows;
        const bytes = createReadStream(path, { signal });
        zip.addReadStream(bytes, name, { compress: false });
        await finished(bytes);
      }
      await rm(path);
    }
    return counts;
  }
}
