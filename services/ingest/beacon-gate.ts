/** Decides whether a browser's beacon is let in. */
import { Injectable } from '@nestjs/common';
import { isLoopbackHost, isWithinDomain } from '../../shared/domain';
import { LIMITS } from '../../shared/limits';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { addressKey, Throttle } from '../http/throttle';
import type { QueuedEvent } from '../queue/jobs';
import { domainsOf, type Site } from '../sites/site';
import { SiteCache } from '../sites/site-cache';
import { refuseSuspended } from '../sites/suspension';
import { HostRefused } from './refusals';
import type { Beacon } from './schemas';
import { TrackingPasses } from './tracking-passes';

@Injectable()
export class BeaconGate {
  private readonly byAddress: Throttle;
  private readonly byVisitor = new Throttle(
    LIMITS.eventsPerVisitorMinute,
    60,
    `A visitor may send ${LIMITS.eventsPerVisitorMinute} events a minute.`,
  );

  constructor(
    private readonly sites: SiteCache,
    private readonly address: PublicAddress,
    private readonly passes: TrackingPasses,
    { collectPerMinute }: Config,
  ) {
    this.byAddress = new Throttle(
      collectPerMinute,
      60,
      `An address may send ${collectPerMinute} events a minute.`,
    );
  }

  /** `isTest` tells that a member sent it from the tracking test. */
  async siteFor(beacon: Beacon, url: URL, address: string): Promise<{ site: Site; isTest: boolean }> {
    await this.limitAddress(address);
    const tested = this.passes.siteOf(beacon.website_id, url.hostname);
    const site = await this.sites.find(tested ?? beacon.website_id);
    if (!site) throw Problem.field('website_id', 'names no known site', 404);
    refuseSuspended(site);
    if (!tested) this.checkHost(site, url);
    return { site, isTest: tested !== undefined };
  }

  limitAddress(address: string): Promise<void> {
    return this.byAddress.take(addressKey(address));
  }

  /** Pings are not events, so they have an allowance of their own. */
  limitVisitor(site: Site, event: QueuedEvent): Promise<void> {
    return this.byVisitor.take(`${site.id} ${event.type} ${event.visitor_id}`);
  }

  checkHost(site: Site, url: URL): void {
    const host = url.hostname.replace(/\.$/, '');
    const isLocal = isLoopbackHost(host);
    if (isLocal ? site.allowLocalhost : domainsOf(site).some((domain) => isWithinDomain(host, domain)))
      return;
    // The demo's sample page is served by Footfall itself.
    if (site.isDemo && host === new URL(this.address.url).hostname) return;
    throw new HostRefused(isLocal ? 'localhost' : 'foreign_host', host);
  }
}
