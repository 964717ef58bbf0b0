import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import { isUuid } from '../database/uuid';
import type { Site } from './site';

const COLUMNS = `projects.id, public_id AS "publicId", domain, additional_domains AS "additionalDomains", timezone,
  currency, allow_localhost AS "allowLocalhost", is_demo AS "isDemo", projects.created_at AS "createdAt"`;
const OF_MEMBER = `SELECT ${COLUMNS} FROM projects JOIN memberships ON project_id = projects.id WHERE user_id = $1`;

export type SiteChange = Partial<Pick<Site, 'allowLocalhost' | 'additionalDomains'>>;

@Injectable()
export class SitesRepository {
  constructor(private readonly database: Database) {}

  async create(ownerId: string, site: Omit<Site, 'id' | 'publicId' | 'createdAt'>): Promise<Site> {
    const [created] = await this.database.query<Site>(
      `WITH site AS (
         INSERT INTO projects (domain, additional_domains, timezone, currency, allow_localhost, is_demo)
         VALUES ($2, $3, $4, $5, $6, $7) RETURNING ${COLUMNS}
       ), owner AS (INSERT INTO memberships (project_id, user_id, role) SELECT id, $1, 'owner' FROM site)
       SELECT * FROM site`,
      [
        ownerId,
        site.domain,
        site.additionalDomains,
        site.timezone,
        site.currency,
        site.allowLocalhost,
        site.isDemo,
      ],
    );
    return created!;
  }

  async update(id: number, change: SiteChange): Promise<Site> {
    const [site] = await this.database.query<Site>(
      `UPDATE projects
       SET allow_localhost = coalesce($2, allow_localhost), additional_domains = coalesce($3, additional_domains)
       WHERE id = $1 RETURNING ${COLUMNS}`,
      [id, change.allowLocalhost, change.additionalDomains],
    );
    return site!;
  }

  async find(publicId: string): Promise<Site | undefined> {
    if (!isUuid(publicId)) return undefined;
    return (
      await this.database.query<Site>(`SELECT ${COLUMNS} FROM projects WHERE public_id = $1`, [publicId])
    )[0];
  }

  async findForMember(publicId: string, userId: string): Promise<Site | undefined> {
    if (!isUuid(publicId)) return undefined;
    return (await this.database.query<Site>(`${OF_MEMBER} AND public_id = $2`, [userId, publicId]))[0];
  }

  listForMember(userId: string): Promise<Site[]> {
    return this.database.query<Site>(`${OF_MEMBER} ORDER BY projects.id DESC`, [userId]);
  }
}
