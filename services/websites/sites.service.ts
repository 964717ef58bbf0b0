import { domainToUnicode } from 'node:url';
import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { NewProject, Project, ProjectChange } from '../../shared/api/projects';
import { siteDomainOf, isLoopbackHost } from '../../shared/domain';
import type { Access } from '../../shared/permissions';
import { AuditLog } from '../audit/audit-log';
import { demandRoomForSite } from '../billing/plan-limits';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { isCurrency } from '../money/money';
import { requestRebuild } from '../rollup/rebuild';
import { beginZoneChange } from '../rollup/zone-change';
import type { Site } from '../sites/site';
import { SiteCache } from '../sites/site-cache';
import { SitesRepository, type SiteChange } from '../sites/sites.repository';
import { suspensionNotice } from '../sites/suspension';
import { knownZone } from '../time/calendar';
import { describeChanges } from './describe-changes';

function readDomain(pasted: string, field: string): string {
  const domain = siteDomainOf(pasted);
  if (!domain) throw Problem.field(field, 'must be a domain, such as example.com');
  return domain;
}

const readDomains = (pasted: string[]): string[] => [
  ...new Set(pasted.map((domain, index) => readDomain(domain, `additional_domains.${index}`))),
];

function readZone(name: string): string {
  const zone = knownZone(name);
  if (!zone) throw Problem.field('timezone', 'must be an IANA time zone, such as Europe/Berlin');
  return zone;
}

@Injectable()
export class SitesService {
  constructor(
    private readonly sites: SitesRepository,
    private readonly cache: SiteCache,
    private readonly address: PublicAddress,
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

  async create(ownerId: string, project: NewProject, { isDemo = false } = {}): Promise<Site> {
    const domain = readDomain(project.name, 'name');
    const timezone = readZone(project.timezone);
    if (!isCurrency(project.currency))
      throw Problem.field('currency', 'must be an ISO 4217 code, such as USD');
    const settings = {
      domain,
      additionalDomains: readDomains(project.additional_domains),
      timezone,
      currency: project.currency,
      // Otherwise a site named localhost could never be tracked.
      allowLocalhost: project.allow_localhost || isLoopbackHost(domain),
      trackDownloads: project.track_downloads ?? false,
      trackNotFound: project.track_not_found ?? false,
      isDemo,
    };
    const site = await this.database.transaction(async (tx) => {
      const planRetentionDays = isDemo
        ? null
        : await demandRoomForSite(tx, this.config.billing, ownerId, 'add');
      return this.sites.create(ownerId, { ...settings, planRetentionDays }, tx);
    });
    await this.audit.record(site, { id: ownerId }, 'site.created', `Added ${domainToUnicode(domain)}`);
    return site;
  }

  /** The rollup job finds the work that a change leaves it at its next sweep. */
  async change(site: Site, change: ProjectChange, user: User): Promise<Site> {
    const settings: SiteChange = {
      timezone: change.timezone === undefined ? undefined : readZone(change.timezone),
      additionalDomains: change.additional_domains && readDomains(change.additional_domains),
      allowLocalhost: change.allow_localhost,
      trackDownloads: change.track_downloads,
      trackNotFound: change.track_not_found,
      primaryKpi: change.primary_kpi,
      colorScheme: change.color_scheme,
      identityMode: change.identity_mode,
      hashRouting: change.hash_routing,
      respectGpc: change.respect_gpc,
      tagPaymentLinks: change.tag_payment_links,
    };
    const changed = await this.database.transaction(async (tx) => {
      const before = await this.sites.lock(site, tx);
      const after = await this.sites.update(site.id, settings, tx);
      if (after.timezone !== before.timezone) await beginZoneChange(tx, site.id);
      // Page goals keep their fragment only on a site that routes by it.
      if (after.hashRouting !== before.hashRouting) await requestRebuild(tx, site.id, 'rollups');
      for (const sentence of describeChanges(before, after))
        await this.audit.record(site, user, 'settings.changed', sentence, tx);
      return after;
    });
    this.cache.forget(site);
    return changed;
  }

  present(site: Site, access: Access): Project {
    return {
      id: site.publicId,
      name: domainToUnicode(site.domain),
      timezone: site.timezone,
      currency: site.currency,
      allow_localhost: site.allowLocalhost,
      track_downloads: site.trackDownloads,
      track_not_found: site.trackNotFound,
      additional_domains: site.additionalDomains.map((domain) => domainToUnicode(domain)),
      primary_kpi: site.primaryKpi,
      color_scheme: site.colorScheme,
      identity_mode: site.identityMode,
      hash_routing: site.hashRouting,
      respect_gpc: site.respectGpc,
      tag_payment_links: site.tagPaymentLinks,
      is_demo: site.isDemo,
      suspension: site.suspension && suspensionNotice('website', site.suspension.reason),
      ...access,
      script_url: `${this.address.url}/js/script.js`,
      created_at: site.createdAt.toISOString(),
    };
  }
}
