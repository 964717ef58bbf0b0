/** Finds or makes the demo's account and site. */
import { randomBytes } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { newProjectSchema } from '../../shared/api/projects';
import { UsersRepository } from '../accounts/users.repository';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { knownZone } from '../time/calendar';
import { SitesService } from '../websites/sites.service';

const DOMAIN = 'demo.example.com';

export interface DemoAccount {
  userId: string;
  email: string;
  password: string;
}

/** Only a hash of the password is kept, so each run sets a new one. An address that a person holds is passed over. */
export async function demoAccount(nest: INestApplicationContext): Promise<DemoAccount> {
  const users = nest.get(UsersRepository);
  const password = randomBytes(9).toString('hex');
  for (let number = 1; ; number++) {
    const email = `demo${number === 1 ? '' : number}@example.com`;
    const created = await users.create(email, password, { isDemo: true });
    if (created) return { userId: created.id, email, password };

    const account = await users.findByEmail(email);
    if (account?.isDemo) {
      await users.setPassword(account.user.id, password);
      return { userId: account.user.id, email, password };
    }
  }
}

export async function demoSite(nest: INestApplicationContext, userId: string): Promise<Site> {
  const existing = (await nest.get(SitesRepository).listForMember(userId)).find(({ site }) => site.isDemo);
  if (existing) return existing.site;
  const timezone = knownZone(Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC') ?? 'UTC';
  const project = newProjectSchema.parse({ name: DOMAIN, timezone, allow_localhost: true });
  return nest.get(SitesService).create(userId, project, { isDemo: true });
}
