import { asciiHostOf } from '../../shared/domain';
import { StartupError } from '../config/startup-error';
import type { Database } from '../database/database';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';

/** The site that a command names by its id, or by a domain that no other site has. */
export async function siteNamed(database: Database, typed: string): Promise<Site> {
  const found = await database.query<{ id: string }>(
    'SELECT public_id AS id FROM projects WHERE public_id::text = $1 OR domain = $2 ORDER BY created_at',
    [typed.trim().toLowerCase(), asciiHostOf(typed)],
  );
  const site = found.length === 1 && (await new SitesRepository(database).find(found[0]!.id));
  if (site) return site;
  throw new StartupError(
    found.length > 1
      ? `${found.length} sites have that domain. Name one by its id: ${found.map(({ id }) => id).join(', ')}.`
      : `No site has the id or domain ${JSON.stringify(typed)}.`,
  );
}
