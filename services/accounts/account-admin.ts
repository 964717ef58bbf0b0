/** What the `footfall` command does to accounts. It needs the database, not a running server. */
import { newPasswordSchema } from '../../shared/api/accounts';
import { LIMITS } from '../../shared/limits';
import { Database } from '../database/database';
import { migrate } from '../database/migrate';
import { OperatorsRepository } from './operators.repository';
import { UsersRepository } from './users.repository';

async function withUser(
  databaseUrl: string,
  email: string,
  act: (database: Database, userId: string) => Promise<void>,
): Promise<void> {
  const database = new Database(databaseUrl);
  try {
    await migrate(database, databaseUrl);
    const account = await new UsersRepository(database).findByEmail(email.trim().toLowerCase());
    if (!account) throw new Error(`No account has the email ${email}. Sign up in the app first.`);
    await act(database, account.user.id);
  } finally {
    await database.close();
  }
}

export function grantOperator(databaseUrl: string, email: string): Promise<void> {
  return withUser(databaseUrl, email, (database, userId) => new OperatorsRepository(database).grant(userId));
}

export async function resetPassword(databaseUrl: string, email: string, password: string): Promise<void> {
  if (!newPasswordSchema.safeParse(password).success) {
    throw new Error(
      `The password must have ${LIMITS.passwordMinLength} to ${LIMITS.passwordMaxLength} characters.`,
    );
  }
  await withUser(databaseUrl, email, (database, userId) =>
    new UsersRepository(database).setPassword(userId, password),
  );
}
