/** Reads a site's settings for an archive, and gives an archive's settings to a site. */
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { RuleBody } from '../../shared/api/mend';
import { accessOf } from '../../shared/permissions';
import { Database } from '../database/database';
import { ExclusionsService } from '../exclusions/exclusions.service';
import { SavedFunnels } from '../funnels/saved-funnels';
import { GoalsService } from '../goals/goals.service';
import { Problem } from '../http/problem';
import { addMendRules, listMendRules } from '../mend/mend-rules';
import { NotesService } from '../notes/notes.service';
import { RevenueSettings } from '../revenue/settings.service';
import { SegmentsService } from '../segments/segments.service';
import type { Site } from '../sites/site';
import { SitesService } from '../websites/sites.service';
import { DOCUMENTS, type Documents } from './format/documents';

/** Hears of a thing that the site could not take. */
export type Tell = (message: string) => void;

const oldestFirst = <Thing extends { created_at: string }>(things: Thing[]): Thing[] =>
  things.toReversed().sort((a, b) => a.created_at.localeCompare(b.created_at));

/** Each thing that the site has stands for one equal thing of the archive, so a repeated import adds nothing. */
function missing<Thing>(wanted: Thing[], present: Thing[]): Thing[] {
  const unmatched = [...present];
  return wanted.filter((thing) => {
    const index = unmatched.findIndex((other) => isDeepStrictEqual(other, thing));
    return index < 0 || !unmatched.splice(index, 1);
  });
}

async function attempt(what: string, tell: Tell, add: () => Promise<unknown>): Promise<void> {
  try {
    await add();
  } catch (error) {
    if (!(error instanceof Problem) || error.status >= 500) throw error;
    tell(`${what} was left out: ${error.message}`);
  }
}

@Injectable()
export class SiteDocuments {
  constructor(
    private readonly database: Database,
    private readonly sites: SitesService,
    private readonly revenue: RevenueSettings,
    private readonly exclusions: ExclusionsService,
    private readonly goals: GoalsService,
    private readonly funnels: SavedFunnels,
    private readonly segments: SegmentsService,
    private readonly notes: NotesService,
  ) {}

  /** Parsing drops the ids and dates, which mean nothing elsewhere. */
  async read(site: Site): Promise<Documents> {
    const [row] = await this.database.query<{ retention_days: number | null }>(
      'SELECT retention_days FROM projects WHERE id = $1',
      [site.id],
    );
    return {
      settings: DOCUMENTS.settings.parse({
        site: this.sites.present(site, accessOf('owner', null)),
        revenue: await this.revenue.read(site),
        retention_days: row?.retention_days ?? null,
        exclusions: oldestFirst(await this.exclusions.list(site)),
        mend_rules: await listMendRules(this.database, site.id),
      }),
      goals: DOCUMENTS.goals.parse(oldestFirst(await this.goals.list(site))),
      funnels: DOCUMENTS.funnels.parse(oldestFirst(await this.funnels.list(site))),
      segments: DOCUMENTS.segments.parse(oldestFirst(await this.segments.list(site))),
      notes: DOCUMENTS.notes.parse(oldestFirst(await this.notes.list(site))),
    };
  }

  /** What the log is written under. Gives the site as it then is. */
  async applySettings(before: Site, user: User, wanted: Documents, tell: Tell): Promise<Site> {
    const { settings } = wanted;
    const { additional_domains: domains = [], ...options } = settings.site;
    const { currency } = await this.revenue.change(before, user, settings.revenue);
    const site = { ...(await this.sites.change(before, options, user)), currency };
    const additional_domains = [...site.additionalDomains, ...domains];
    await attempt('The list of domains', tell, () => this.sites.change(site, { additional_domains }, user));
    if (settings.retention_days !== null)
      tell(
        `The old site kept data for ${settings.retention_days} days. Set that again under General, if you want it.`,
      );

    const present = await this.read(site);
    for (const rule of missing(settings.exclusions, present.settings.exclusions))
      await attempt(`The exclusion "${rule.value}"`, tell, () => this.exclusions.create(site, user, rule));
    await this.addRules(
      site,
      settings.mend_rules.filter(({ kind }) => kind !== 'spam'),
      tell,
    );
    for (const goal of missing(wanted.goals, present.goals))
      await attempt(`The goal "${goal.name}"`, tell, () => this.goals.create(site, user, goal));
    for (const funnel of missing(wanted.funnels, present.funnels))
      await attempt(`The funnel "${funnel.name}"`, tell, () => this.funnels.create(site, user, funnel));
    for (const segment of missing(wanted.segments, present.segments))
      await attempt(`The segment "${segment.name}"`, tell, () => this.segments.create(site, user, segment));
    for (const note of missing(wanted.notes, present.notes))
      await attempt(`The note of ${note.date}`, tell, () => this.notes.create(site, user, note));
    return site;
  }

  /** After the log: a spam rule is for new events, and would drop old ones that the owner had kept. */
  applySpamRules(site: Site, { settings }: Documents, tell: Tell): Promise<void> {
    return this.addRules(
      site,
      settings.mend_rules.filter(({ kind }) => kind === 'spam'),
      tell,
    );
  }

  private async addRules(site: Site, rules: RuleBody[], tell: Tell): Promise<void> {
    if (rules.length === 0) return;
    await attempt('A set of rules that mend history', tell, () =>
      this.database.transaction((tx) => addMendRules(tx, site, rules)),
    );
  }
}
