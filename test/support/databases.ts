/** Databases on the tests' Postgres. */
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { Database } from '../../services/database/database';
import { migrate } from '../../services/database/migrate';

const MIGRATIONS = join(__dirname, '../../migrations');

export const newDatabaseName = () => `test_${randomUUID().replaceAll('-', '')}`;

export const urlOf = (name: string) =>
  Object.assign(new URL(process.env.TEST_DATABASE_URL!), { pathname: `/${name}` }).href;

async function withAdmin(work: (client: Client) => Promise<unknown>) {
  const client = new Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await work(client).finally(() => client.end());
}

export const asAdmin = (statement: string) => withAdmin((client) => client.query(statement));

/** Named by the migrations' text, since one Postgres may serve the tests of several versions. */
function templateName() {
  const hash = createHash('sha256');
  for (const file of readdirSync(MIGRATIONS).sort()) hash.update(readFileSync(join(MIGRATIONS, file)));
  return `template_${hash.digest('hex').slice(0, 16)}`;
}

/** It gets its name last, so a run that is killed leaves no half of one. */
async function ensureTemplate(admin: Client, template: string) {
  await admin.query('SELECT pg_advisory_lock(hashtext($1))', [template]);
  if (!(await admin.query('SELECT FROM pg_database WHERE datname = $1', [template])).rowCount) {
    const draft = newDatabaseName();
    await admin.query(`CREATE DATABASE ${draft}`);
    const database = new Database(urlOf(draft));
    await migrate(database, urlOf(draft)).finally(() => database.close());
    await admin.query(`ALTER DATABASE ${draft} RENAME TO ${template}`);
  }
  await admin.query('SELECT pg_advisory_unlock_all()');
}

/** A copy of a database that the real migrations made. Returns its name. */
export async function migratedDatabase() {
  const [name, template] = [newDatabaseName(), templateName()];
  await withAdmin(async (admin) => {
    await ensureTemplate(admin, template);
    await admin.query(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  });
  return name;
}
