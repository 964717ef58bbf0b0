/** A site imports its Umami history while its own beacons arrive. */
import { openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, type Span } from '../services/time/span';
import type { UploadState } from '../shared/api/files';
import type { Import } from '../shared/api/imports';
import type { Summary } from '../shared/api/reports';
import { UPLOAD_LIMITS } from '../shared/files';
import { measureDelay } from './delay';
import { delayRow, megabytes, row, whole } from './figures';
import { startProduct, type Product } from './product';
import { BenchSite } from './site';
import { writeUmamiExport, type Expected } from './umami-export';

const BEACONS_BEFORE = 10;

async function runImport(product: Product, site: BenchSite, file: Blob): Promise<void> {
  async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${product.url}/api/v1/${path}`, {
      method,
      headers: site.owner,
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Answer;
  }
  const start = performance.now();
  const report = (label: string): void =>
    row(label, `${whole((performance.now() - start) / 1000)} s`, megabytes(product.peakMemory()));

  row('', 'after', 'peak RSS');
  let upload = await call<UploadState>('POST', 'uploads', { name: 'umami.zip', size: file.size });
  while (upload.received < upload.size) {
    const { id, received } = upload;
    upload = await call(
      'PUT',
      `uploads/${id}?offset=${received}`,
      file.slice(received, received + UPLOAD_LIMITS.partBytes),
    );
  }
  report('Sent');

  const root = `projects/${site.id}/imports`;
  let state = await call<Import>('POST', root, { source: 'umami', upload_id: upload.id });
  const path = `${root}/${state.id}`;
  for (; state.status === 'reading'; state = await call('GET', path)) await sleep(500);
  if (state.status !== 'ready') throw new Error(`The import failed: ${state.message}`);
  report('Previewed');

  state = await call('POST', `${path}/start`, {});
  for (let next = 0.25; state.status === 'importing'; state = await call('GET', path)) {
    for (; state.progress >= next; next += 0.25) report(`${100 * next}% queued`);
    await sleep(500);
  }
  report('In the reports');
}

async function checkTotals(site: BenchSite, range: Span, expected: Expected): Promise<void> {
  const [from, to] = [range.from - DAY, range.to + DAY].map((at) => new Date(at).toISOString());
  const { metrics } = await site.stats<Summary>('summary', { from: from!, to: to! });
  for (const [name, figure] of Object.entries(expected) as [keyof Expected, number][])
    if (metrics[name] !== figure) throw new Error(`${name} is ${metrics[name]}, and should be ${figure}.`);
  console.log('Visitors, page views and events equal the file’s.');
}

export async function benchImport(count: number, redis: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'footfall-bench-export-'));
  let product: Product | undefined;
  try {
    const path = join(folder, 'umami.zip');
    const { range, expected } = await writeUmamiExport(path, count);
    const file = await openAsBlob(path);
    console.log(
      `\n${whole(count)} events of ${whole(expected.visitors)} visitors, in a ZIP of ${megabytes(file.size)}\n`,
    );
    product = await startProduct(redis);
    const site = await BenchSite.create(product.url);
    const before = await measureDelay(site, (sent) => sent < BEACONS_BEFORE);

    let postgres = 0;
    const { postgresMemory } = product;
    setInterval(() => (postgres = Math.max(postgres, postgresMemory() ?? 0)), 2000).unref();
    let isImporting = true;
    const [during] = await Promise.all([
      measureDelay(site, () => isImporting),
      runImport(product, site, file).finally(() => (isImporting = false)),
    ]);
    await checkTotals(site, range, expected);

    console.log("\nThe same site's beacons, until each shows in its reports");
    row('', 'beacons', 'median', 'p95', 'longest');
    delayRow('before', before);
    delayRow('during', during);
    console.log(
      `\nPeak memory: Footfall ${megabytes(product.peakMemory())}, Postgres ${megabytes(postgres || null)}`,
    );
  } finally {
    await product?.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
