import { NOTE_LIMITS } from '../../shared/note-limits';
import { useProduct } from '../support/fixture';

const product = useProduct();
const LAUNCH = { date: '2026-06-10', text: 'Launch' };

test('notes are added, listed by date, changed and deleted', async () => {
  const { owner, root, id } = await product.addSite({ timezone: 'Pacific/Kiritimati' });
  const list = async () =>
    (await owner.ok('GET', `${root}/notes`)).notes.map((note: any) => `${note.date} ${note.text}`);
  const first = await owner.ok('POST', `${root}/notes`, {
    date: ' 2026-06-10 ',
    text: ' <b>Launch</b> 🚀\0 ',
  });
  expect(first).toMatchObject({ project_id: id, date: '2026-06-10', text: '<b>Launch</b> 🚀\ufffd' });
  const second = await owner.ok('POST', `${root}/notes`, { date: '2024-02-29', text: 'Outage' });

  await owner.ok('PATCH', `${root}/notes/${first.id}`, { text: 'Launch' });
  expect(await list()).toEqual(['2026-06-10 Launch', '2024-02-29 Outage']);
  await owner.ok('PATCH', `${root}/notes/${second.id}`, { date: '2026-07-01' });
  expect(await list()).toEqual(['2026-07-01 Outage', '2026-06-10 Launch']);

  expect((await owner.call('DELETE', `${root}/notes/${second.id}`)).status).toBe(204);
  expect((await owner.call('DELETE', `${root}/notes/${second.id}`)).status).toBe(404);
  expect((await owner.call('PATCH', `${root}/notes/nonsense`, {})).status).toBe(404);
  expect(await list()).toEqual(['2026-06-10 Launch']);
});

test("a note cannot be reached through another site, or with the site's key", async () => {
  const [site, other] = [await product.addSite(), await product.addSite()];
  const note = await site.owner.ok('POST', `${site.root}/notes`, LAUNCH);
  expect((await other.owner.call('PATCH', `${other.root}/notes/${note.id}`, { text: 'x' })).status).toBe(404);
  expect((await other.owner.call('DELETE', `${other.root}/notes/${note.id}`)).status).toBe(404);
  expect((await other.owner.ok('GET', `${other.root}/notes`)).notes).toEqual([]);
  expect((await site.server.call('GET', `${site.root}/notes`)).status).toBe(401);
  expect((await site.owner.ok('GET', `${site.root}/notes`)).notes).toEqual([note]);
});

test.each([
  [{ date: '2026-02-30' }, 'date must be a date such as 2026-06-10.'],
  [{ date: '10/06/2026' }, 'date must be a date such as 2026-06-10.'],
  [{ date: '0026-06-10' }, 'date must lie between 2000-01-01 and 2199-12-31.'],
  [{ text: '  ' }, 'text is required.'],
  [{ text: 'x'.repeat(501) }, 'text must have at most 500 characters.'],
])('bad note %# is refused with its cause', async (fields, detail) => {
  const { owner, root } = await product.addSite();
  expect((await owner.call('POST', `${root}/notes`, { ...LAUNCH, ...fields })).body).toMatchObject({
    status: 400,
    detail,
  });
});

test('additions at the same time stop at the limit', async () => {
  const { owner, root } = await product.addSite();
  const add = () => owner.call('POST', `${root}/notes`, LAUNCH);
  await product.app.sql(
    'INSERT INTO notes (project_id, date, text) SELECT project_id, date, text FROM notes, generate_series(1, $2) WHERE id = $1',
    [(await add()).body.id, NOTE_LIMITS.perSite - 6],
  );
  const refused = (await Promise.all(Array.from({ length: 12 }, add))).filter(({ status }) => status === 409);
  expect(refused.map(({ body }) => body.detail)).toEqual(Array(7).fill('A site may have 1000 notes.'));
  expect((await owner.ok('GET', `${root}/notes`)).notes).toHaveLength(NOTE_LIMITS.perSite);
});
