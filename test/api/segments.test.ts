import { is } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
const mobile = [is('device', 'mobile')];

test('a segment is saved, listed by name, renamed, replaced and deleted', async () => {
  const { owner, root, id } = await product.addSite();
  const path = `${root}/segments`;
  const phones = await owner.ok('POST', path, { name: '  Phones ', filters: mobile });
  expect(phones).toMatchObject({ name: 'Phones', filters: mobile, project_id: id });
  await owner.ok('POST', path, { name: 'direct\0', filters: [is('referrer', null, 'a\0', 7)] });
  expect((await owner.ok('GET', path)).segments).toMatchObject([
    { name: 'direct\ufffd', filters: [is('referrer', null, 'a\ufffd', '7')] },
    phones,
  ]);

  const own = `${path}/${phones.id}`;
  expect(await owner.ok('PATCH', own, { name: 'PHONES' })).toMatchObject({ name: 'PHONES', filters: mobile });
  const filters = [is('property:plan', 'pro')];
  expect(await owner.ok('PATCH', own, { filters })).toMatchObject({ name: 'PHONES', filters });
  expect((await owner.call('PATCH', own, { name: 'Direct\0' })).status).toBe(409);

  expect((await owner.call('DELETE', own)).status).toBe(204);
  expect((await owner.call('DELETE', own)).status).toBe(404);
  expect((await owner.call('DELETE', `${path}/not-an-id`)).status).toBe(404);
  expect((await owner.ok('GET', path)).segments).toHaveLength(1);
});

test('bad input is refused, naming the field', async () => {
  const { owner, root } = await product.addSite();
  for (const [fields, field] of [
    [{ name: ' ' }, 'name'],
    [{ name: 'x'.repeat(101) }, 'name'],
    [{ filters: [] }, 'filters'],
    [{ filters: [is('colour', 'red')] }, 'filters.0.dimension'],
    [{ filters: [is('page')] }, 'filters.0.values'],
    [{ filters: [{ dimension: 'page', operator: 'regex', values: ['ok', '('] }] }, 'filters.0.values.1'],
  ] as const) {
    const { body } = await owner.call('POST', `${root}/segments`, { name: 'A', filters: mobile, ...fields });
    expect(body).toMatchObject({ status: 400, errors: [{ field }] });
  }
});

test("one site's segment cannot be reached through another", async () => {
  const [site, other] = [await product.addSite(), await product.addSite()];
  const { id } = await site.owner.ok('POST', `${site.root}/segments`, { name: 'Phones', filters: mobile });
  expect((await other.owner.call('PATCH', `${other.root}/segments/${id}`, { name: 'x' })).status).toBe(404);
  expect((await other.owner.call('DELETE', `${other.root}/segments/${id}`)).status).toBe(404);
  expect((await other.owner.ok('GET', `${other.root}/segments`)).segments).toEqual([]);
});

test('saves made at once neither share a name nor pass the limit', async () => {
  const { owner, root } = await product.addSite();
  const saved = async (names: string[]) =>
    (
      await Promise.all(
        names.map((name) => owner.call('POST', `${root}/segments`, { name, filters: mobile })),
      )
    )
      .map(({ status }) => status)
      .sort();
  expect(await saved(['Été', 'été', 'ÉTÉ'])).toEqual([201, 409, 409]);
  expect(await saved(Array.from({ length: 101 }, (_, index) => `${index}`))).toEqual([
    ...Array(99).fill(201),
    409,
    409,
  ]);
});
