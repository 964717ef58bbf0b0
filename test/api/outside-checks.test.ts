/** Runs the black-box checks against the product. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startRedis, type TestRedis } from '../setup/redis';
import { useProduct } from '../support/fixture';
import { describeWithShared, sharedPath } from '../support/shared-folder';
import { ifThorough } from '../support/thorough';

describeWithShared('check').each([
  ['Postgres', ['figures.mjs --seed 1 --zone Europe/Berlin', 'inputs.mjs', 'devices.mjs']],
  [
    'Redis',
    [
      'figures.mjs --seed 2 --zone Asia/Kolkata',
      ...ifThorough('figures.mjs --seed 3 --zone America/New_York'),
      'inputs.mjs',
    ],
  ],
])('with the queue in %s', (backend, checks) => {
  let redis: TestRedis | undefined;
  const product = useProduct(async () => {
    if (backend === 'Redis') redis = await startRedis();
    return { redisUrl: redis?.url ?? null };
  });
  afterAll(() => redis?.stop());

  test.each(checks)(
    '%s',
    async (check) => {
      const [script, ...args] = check.split(' ');
      const run = promisify(execFile)(process.execPath, [
        sharedPath(`check/${script}`),
        product.app.url,
        ...args,
      ]);
      const { code = 0, stdout, stderr } = await run.catch((failure) => failure);
      expect({ code, output: code === 0 ? '' : stdout + stderr }).toEqual({ code: 0, output: '' });
    },
    300_000,
  );
});
