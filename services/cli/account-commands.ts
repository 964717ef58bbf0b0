// Commands that change an account straight in the database, whether or not the server runs.
import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { grantOperator, resetPassword } from '../accounts/account-admin';
import { checkDatabase } from '../config/check-services';
import { loadSettings } from '../config/settings';
import { StartupError } from '../config/startup-error';
import { Cluster } from '../local-postgres/cluster';
import { startLocalPostgres } from '../local-postgres/local-postgres';
import { stopSignal } from './stop-signal';

export async function grantOperatorCommand(email: string): Promise<void> {
  await withDatabase((url) => grantOperator(url, email));
  console.log(`${email.trim()} is now an operator.`);
}

export async function resetPasswordCommand(
  email: string,
  options: { passwordStdin?: boolean },
): Promise<void> {
  // `echo` adds a line break that is no part of the password.
  const given = options.passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : null;
  if (given === '') throw new StartupError('--password-stdin found no password on standard input.');
  const password = given ?? randomBytes(12).toString('hex');
  await withDatabase((url) => resetPassword(url, email, password));
  console.log(
    given ? `The password of ${email.trim()} is changed.` : `New password for ${email.trim()}: ${password}`,
  );
}

async function withDatabase(work: (url: string) => Promise<void>): Promise<void> {
  const { databaseUrl, dataDir } = loadSettings();
  if (databaseUrl) {
    await checkDatabase(databaseUrl);
    return work(databaseUrl);
  }
  if (!new Cluster(dataDir).exists()) {
    throw new StartupError(
      `Found no database in ${dataDir}. Run this as the server's user, with its FOOTFALL_DATA_DIR or DATABASE_URL.`,
    );
  }
  // The work takes a moment. Finish it on Ctrl-C, so that Postgres is not left running.
  void stopSignal();
  const postgres = await startLocalPostgres(dataDir);
  try {
    await work(postgres.url);
  } finally {
    await postgres.stop();
  }
}
