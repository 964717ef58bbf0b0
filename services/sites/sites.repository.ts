import { Injectable } from '@nestjs/common';
import { accessOf, type Access, type Permission, type Role } from '../../shared/permissions';
import { Database, type Sql } from '../database/database';
import { isUuid } from '../database/uuid';
import { Problem } from '../http/problem';
import type { Site } from './site';
import { SUSPENSION } from './suspension';

// Read with the site, so that the one cached query serves a beacon and its answer.
const CLICK_SELECTORS = `ARRAY(
  SELECT DISTINCT selector
  FROM goals, coalesce(nullif(conditions->>'css_selector', ''), conditions->>'value') AS selector
  WHERE goals.project_id = projects.id AND is_active AND goal_type = 'css_click' AND selector <> ''
  ORDER BY selector)`;
const EXCLUSIONS = `(
  SELECT coalesce(json_agg(json_build_object('id', id, 'type', exclusion_type, 'value', value) ORDER BY created_at), '[]')
  FROM exclusions WHERE exclusions.project_id = projects.id AND is_active)`;
const KEPT_PARAMETERS = `jsonb_path_query_array(mend_rules, '$[*] ? (@.kind == "parameter").name')`;

/** The fields that can be changed, and their columns. */
const SETTINGS = {
  timezone: 'timezone',
  additionalDomains: 'additional_domains',
  allowLocalhost: 'allow_localhost',
  trackDownloads: 'track_downloads',
  trackNotFound: 'track_not_found',
  primaryKpi: 'primary_kpi',
  colorScheme: 'color_scheme',
  identityMode: 'identity_mode',
  hashRouting: 'hash_routing',
  respectGpc: 'respect_gpc',
  tagPaymentLinks: 'tag_payment_links',
} as const satisfies Partial<Record<keyof Site, string>>;
export type Setting = keyof typeof SETTINGS;
const SETTING_NAMES = Object.keys(SETTINGS) as Setting[];

const COLUMNS = `projects.id, public_id AS "publicId", domain, currency, is_demo AS "isDemo",
  projects.created_at AS "createdAt", ${SETTING_NAMES.map((name) => `${SETTINGS[name]} AS "${name}"`).join()},
  ${KEPT_PARAMETERS} AS "keptParameters",
  ${CLICK_SELECTORS} AS "clickSelectors", ${EXCLUSIONS} AS exclusions, ${SUSPENSION} AS suspension`;
const OF_MEMBER = `SELECT ${COLUMNS}, role, permissions
  FROM projects JOIN memberships ON project_id = projects.id WHERE user_id = $1`;

type MemberRow = Site & { role: Role; permissions: Permission[] | null };

export interface MembersSite {
  site: Site;
  access: Access;
}

const membersSiteOf = ({ role, permissions, ...site }: MemberRow): MembersSite => ({
  site,
  access: accessOf(role, permissions),
});

export type SiteChange = Partial<Pick<Site, Setting>>;

type NewSite = Pick<
  Site,
  | 'domain'
  | 'additionalDomains'
  | 'timezone'
  | 'currency'
  | 'allowLocalhost'
  | 'isDemo'
  | 'trackDownloads'
  | 'trackNotFound'
> & { planRetentionDays?: number | null };

@Injectable()
export class SitesRepository {
  constructor(private readonly database: Database) {}

  async create(ownerId: string, site: NewSite, sql: Sql = this.database): Promise<Site> {
    const [created] = await sql.query<Site>(
      `WITH site AS (
         INSERT INTO projects (domain, additional_domains, timezone, currency, allow_localhost, is_demo,
           track_downloads, track_not_found, plan_retention_days)
         VALUES ($2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING ${COLUMNS}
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
        site.trackDownloads,
        site.trackNotFound,
        site.planRetentionDays,
      ],
    );
    return created!;
  }

  async update(id: number, change: SiteChange, sql: Sql = this.database): Promise<Site> {
    const columns = SETTING_NAMES.map((name) => SETTINGS[name]);
    const [site] = await sql.query<Site>(
      `UPDATE projects SET ${columns.map((column, index) => `${column} = coalesce($${index + 2}, ${column})`).join()}
       WHERE id = $1 RETURNING ${COLUMNS}`,
      [id, ...SETTING_NAMES.map((name) => change[name])],
    );
    return site!;
  }

  /** Finds nothing once the site is deleted or reset. With `lock`, other changes wait for the transaction. */
  async reread({ id }: Pick<Site, 'id'>, sql: Sql, { lock = false } = {}): Promise<Site | undefined> {
    const query = `SELECT ${COLUMNS} FROM projects WHERE id = $1 ${lock ? 'FOR NO KEY UPDATE' : ''}`;
    return (await sql.query<Site>(query, [id]))[0];
  }

  /** Makes other changes to the site wait for the transaction. */
  async lock(site: Site, sql: Sql): Promise<Site> {
    const current = await this.reread(site, sql, { lock: true });
    if (!current) throw new Problem(409, 'The site was reset or deleted meanwhile.');
    return current;
  }

  async find(publicId: string): Promise<Site | undefined> {
    if (!isUuid(publicId)) return undefined;
    return (
      await this.database.query<Site>(`SELECT ${COLUMNS} FROM projects WHERE public_id = $1`, [publicId])
    )[0];
  }

  /** By public id. An unknown one is left out. */
  async findMany(publicIds: string[]): Promise<Map<string, Site>> {
    const ids = publicIds.filter(isUuid);
    if (ids.length === 0) return new Map();
    const sites = await this.database.query<Site>(
      `SELECT ${COLUMNS} FROM projects WHERE public_id = ANY ($1)`,
      [ids],
    );
    return new Map(sites.map((site) => [site.publicId, site]));
  }

  async findForMember(publicId: string, userId: string): Promise<MembersSite | undefined> {
    if (!isUuid(publicId)) return undefined;
    const [row] = await this.database.query<MemberRow>(`${OF_MEMBER} AND public_id = $2`, [userId, publicId]);
    return row && membersSiteOf(row);
  }

  async listForMember(userId: string): Promise<MembersSite[]> {
    const rows = await this.database.query<MemberRow>(
      `${OF_MEMBER} ORDER BY projects.created_at DESC, projects.id DESC`,
      [userId],
    );
    return rows.map(membersSiteOf);
  }
}
