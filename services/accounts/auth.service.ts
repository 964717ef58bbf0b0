import { Injectable } from '@nestjs/common';
import type { Credentials, User } from '../../shared/api/accounts';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { addressKey, Throttle } from '../http/throttle';
import { verifyPassword } from './passwords';
import { UsersRepository } from './users.repository';

const signInThrottle = (failures: number): Throttle =>
  new Throttle(failures, 15 * 60, 'Too many failed sign-in attempts. Try again in a few minutes.');

@Injectable()
export class AuthService {
  private readonly signUps: Throttle;
  // The tight limit is on the pair, so that one stranger cannot lock an owner out.
  private readonly failuresByPair = signInThrottle(10);
  private readonly failuresByAddress = signInThrottle(50);
  private readonly failuresByAccount = signInThrottle(100);

  constructor(
    private readonly users: UsersRepository,
    config: Config,
  ) {
    this.signUps = new Throttle(
      config.signupsPerHour,
      3600,
      'Too many sign-ups from this address. Try again later.',
    );
  }

  async signUp({ email, password }: Credentials, address: string): Promise<User> {
    await this.signUps.take(addressKey(address));
    const user = await this.users.create(email, password);
    if (!user) {
      const errors = [{ field: 'email', message: 'already has an account' }];
      throw new Problem(409, 'That email already has an account.', { errors });
    }
    return user;
  }

  async signIn({ email, password }: Credentials, address: string): Promise<User> {
    const from = addressKey(address);
    const limits = [
      [this.failuresByPair, `${from} ${email}`],
      [this.failuresByAddress, from],
      [this.failuresByAccount, email],
    ] as const;
    // Counted before the check and given back after, so that parallel guesses count too.
    for (const [throttle, key] of limits) await throttle.take(key);

    const account = await this.users.findByEmail(email);
    const isRight = await verifyPassword(password, account?.passwordHash);
    if (!account || !isRight) throw new Problem(401, 'The email or password is wrong.');
    for (const [throttle, key] of limits) await throttle.giveBack(key);
    return account.user;
  }
}
