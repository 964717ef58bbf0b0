import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { startLocalPostgres } from '../../services/local-postgres/local-postgres';
import { followSystemTheme, look } from './look';
import { testWithProduct } from './own-product';
import { addSite, card, expect, expectRows, signUp } from './support';

const COMMAND = join(__dirname, '../../dist/server/services/cli/main.js');

// The test shares the product's own Postgres, as a command does, so that it can damage a rollup.
const test = testWithProduct(async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-replay-'));
  const postgres = await startLocalPostgres(dataDir);
  const database = new Client(postgres.url);
  await database.connect();
  async function close() {
    await database.end();
    await postgres.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
  return { settings: { FOOTFALL_DATA_DIR: dataDir }, database, close };
});

test('an operator finds a damaged bucket, at the console and with the command, and replays it', async ({
  page,
  around,
}) => {
  const verify = () =>
    spawnSync(process.execPath, [COMMAND, 'verify', 'shop.example'], {
      env: around.settings,
      encoding: 'utf8',
    });
  await followSystemTheme(page);
  const email = await signUp(page);
  await around.database.query('UPDATE users SET is_operator = true');
  const site = await addSite(page);
  await site.send({ timestamp: '2026-06-10T12:00:00Z' });
  await around.database.query(`UPDATE rollup_totals SET pageviews = 9 WHERE grain = 'daily'`);
  const fault = 'pageviews is 9, and the log gives 1';

  await page.goto('/admin?tab=replay');
  await expect(page.getByText('No replays yet')).toBeVisible();
  await page.getByRole('combobox', { name: 'Website' }).fill('shop');
  await page.getByRole('option', { name: `shop.example (${email})` }).click();
  await page.getByRole('button', { name: 'Verify' }).click();
  await page.getByRole('button', { name: 'Show differences' }).click();
  await expectRows(page.getByRole('dialog'), [`Day | 2026-06-10 | Rollups | ${fault}`]);
  await look(page, 'replay-differences');
  expect(verify()).toMatchObject({
    status: 3,
    stdout: expect.stringContaining(`rollups daily 2026-06-10T00:00:00Z: ${fault}`),
  });

  await page.getByRole('button', { name: 'Replay this range' }).click();
  await expect(card(page, 'Latest runs')).toContainText('Rebuilt 2 days.');
  expect(verify().status).toBe(0);
  await expect(card(page, 'Latest runs').getByRole('listitem').first()).toContainText(
    'All agree with the log.',
  );
  await look(page, 'replay');
});
