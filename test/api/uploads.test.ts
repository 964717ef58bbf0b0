import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { sourceOf } from '../../services/files/source';
import { openZip } from '../../services/files/zip';
import { UploadStore } from '../../services/uploads/upload-store';
import { UPLOAD_LIMITS } from '../../shared/files';
import { startTestApp, type TestApp } from '../support/app';
import { signUp, type Caller } from '../support/client';

let app: TestApp;
let user: Caller;
let store: UploadStore;
beforeAll(async () => {
  app = await startTestApp();
  user = await signUp(app.url);
  store = app.nest.get(UploadStore);
});
afterAll(() => app.close());

const put = (caller: Caller, id: string, offset: number, body: Buffer) =>
  fetch(`${app.url}/api/v1/uploads/${id}?offset=${offset}`, {
    method: 'PUT',
    headers: caller.headers,
    body: new Uint8Array(body),
  });

test('a file sent in parts reads back whole, and by any range', async () => {
  const bytes = randomBytes(2_500_000);
  const { id } = await user.ok('POST', 'uploads', { name: 'a.bin', size: bytes.length });
  await put(user, id, 0, bytes.subarray(0, 1_300_001));
  expect((await put(user, id, 0, bytes.subarray(0, 10))).status).toBe(409);
  expect((await put(await signUp(app.url), id, 1_300_001, bytes.subarray(0, 10))).status).toBe(404);
  const last = await put(user, id, 1_300_001, bytes.subarray(1_300_001));
  expect(await last.json()).toMatchObject({ received: bytes.length });

  const source = (await store.open(id))!;
  expect((await buffer(source.read())).equals(bytes)).toBe(true);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), fc.nat(1_200_000), async (start, length) =>
      (await buffer(source.read(start, start + length))).equals(bytes.subarray(start, start + length)),
    ),
    { seed: 9, numRuns: 15 },
  );

  await store.remove(id);
  expect(await store.open(id)).toBeUndefined();
  await store.sweep();
  expect(await app.sql('SELECT start FROM upload_chunks WHERE upload_id = $1', [id])).toEqual([]);
});

test('a file past the limit, or past its announced size, is refused', async () => {
  const huge = await user.call('POST', 'uploads', { name: 'a.zip', size: UPLOAD_LIMITS.bytes + 1 });
  expect([huge.status, huge.body.detail]).toEqual([413, 'The file is larger than 4 GB.']);
  const { id } = await user.ok('POST', 'uploads', { name: 'a.zip', size: 5 });
  expect((await put(user, id, 0, Buffer.alloc(6))).status).toBe(413);
  expect((await user.ok('GET', `uploads/${id}`)).received).toBe(0);
});

test('a further waiting file replaces the oldest', async () => {
  const ids = [];
  for (let count = 0; count <= UPLOAD_LIMITS.waitingPerUser; count++)
    ids.push((await user.ok('POST', 'uploads', { name: 'a.zip', size: 5 })).id);
  const answers = await Promise.all(ids.map((id) => user.call('GET', `uploads/${id}`)));
  expect(answers.map(({ status }) => status)).toEqual([404, 200, 200, 200]);
});

test('a stored archive opens, also when it was zipped again inside a folder', async () => {
  const data = randomBytes(1_500_000);
  const outer = zipSync({
    'export/inner.zip': zipSync({ 'a/data.bin': data }),
    '__MACOSX/._inner.zip': Buffer.from('x'),
  });
  const files = await openZip((await store.open(await store.save(null, 'outer.zip', [outer])))!);
  expect(files.map(({ path, name, size }) => [path, name, size])).toEqual([
    ['a/data.bin', 'data.bin', data.length],
  ]);
  expect((await buffer(files[0]!.read())).equals(data)).toBe(true);
});

test('an archive that is too large, cut off or altered is refused by its cause', async () => {
  const zip = Buffer.from(zipSync({ 'a.csv': Buffer.alloc(3000, 'a') }, { level: 0 }));
  const open = (bytes: Buffer, limits = {}) => openZip(sourceOf('a.zip', bytes), limits);
  await expect(open(zip, { bytes: 1024 })).rejects.toThrow('The archive is larger than 1 KB.');
  await expect(open(zip, { unpackedBytes: 2048 })).rejects.toThrow(
    'Unpacked, the archive is larger than 2 KB.',
  );
  await expect(open(zip.subarray(0, 2000))).rejects.toThrow('a.zip is damaged or incomplete.');
  const [altered] = await open(Buffer.from(zip).fill('b', 100, 101));
  await expect(buffer(altered!.read())).rejects.toThrow('a.csv in the archive is damaged');
});
