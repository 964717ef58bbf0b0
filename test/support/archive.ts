import { setTimeout as sleep } from 'node:timers/promises';
import { until, type TestSite } from './client';
import { upload } from './uploads';

/** Waits out the last export, which ends a moment after its last byte. */
export async function download(site: TestSite, what: string): Promise<Buffer> {
  for (;;) {
    const response = await fetch(`${site.owner.base}/api/v1/${site.root}/export/${what}`, {
      headers: site.owner.headers,
    });
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    if (response.status !== 409) throw new Error(await response.text());
    await sleep(20);
  }
}

export const importState = async (site: TestSite) =>
  (await site.owner.ok('GET', `${site.root}/archive-import`)).import;

export async function beginImport(site: TestSite, bytes: Uint8Array) {
  await site.owner.ok('POST', `${site.root}/archive-import`, {
    upload_id: await upload(site.owner, 'site.zip', bytes),
  });
}

export async function importArchive(site: TestSite, bytes: Uint8Array) {
  await beginImport(site, bytes);
  await until(
    async () => /done|failed/.test((await importState(site)).status),
    () => importState(site),
  );
  await site.settle();
  return importState(site);
}
