/** Takes events and payments in: strips personal data, then queues them. */
import { Injectable } from '@nestjs/common';
import { TEST_VISITOR_PREFIX } from '../../shared/test-tools';
import { cutTo } from '../database/storable';
import { excluderOf, type Drop } from '../exclusions/excluder';
import { problemOf } from '../http/validation';
import { PAGEVIEW } from '../log/tables';
import type { QueuedEvent } from '../queue/jobs';
import type { Site } from '../sites/site';
import { refuseSuspended } from '../sites/suspension';
import { Anonymiser, truncateAddress, withoutCarriedId, withoutFragmentData } from './anonymiser';
import { Batcher } from './batcher';
import { BeaconGate } from './beacon-gate';
import { newEventId } from './event-id';
import { extrasOf, NO_EXTRAS, usesExtras } from './extras';
import { Refusals } from './refusals';
import {
  compiled,
  USER_AGENT_LENGTH,
  type BatchAnswer,
  type Beacon,
  type BeaconAnswer,
  type ServerEvent,
} from './schemas';

interface Browser {
  ip: string;
  agent: string | undefined;
  /** It sends Global Privacy Control. */
  optsOut: boolean;
}

interface Sender {
  fromBrowser: boolean;
}
const BY_ANYONE: Sender = { fromBrowser: true };
const BY_KEY: Sender = { fromBrowser: false };

export interface Unsigned {
  isBrowser: boolean;
  optsOut: boolean;
}

/** Only the id goes on, so that a repeat is counted once. Pings and `identify` calls are no events to count. */
function remainsOf({ type, event_id }: QueuedEvent, drop: Drop): QueuedEvent[] {
  if (type !== 'event') return [];
  return [
    { type, event_id, event_name: '', visitor_id: '', url: '', at: Date.now(), from_browser: false, ...drop },
  ];
}

/** What goes to the queue, after the site's exclusions. They need the whole address, which `event` has lost. */
function afterExclusions(
  site: Site,
  event: QueuedEvent,
  url: string,
  { ip, optsOut }: { ip?: string; optsOut?: boolean },
): QueuedEvent[] {
  const drop: Drop | undefined =
    optsOut && site.respectGpc ? { dropped: 'global_privacy_control' } : excluderOf(site)?.(new URL(url), ip);
  return drop ? remainsOf(event, drop) : [event];
}

@Injectable()
export class IngestService {
  constructor(
    private readonly gate: BeaconGate,
    private readonly anonymiser: Anonymiser,
    private readonly batcher: Batcher,
    private readonly refusals: Refusals,
  ) {}

  async takeBeacon(beacon: Beacon, { ip, agent, optsOut }: Browser): Promise<BeaconAnswer> {
    const url = new URL(beacon.url);
    const { site, isTest } = await this.gate.siteFor(beacon, url, ip);
    // Whatever the snippet says, or has stored before.
    const visitor_id = site.identityMode === 'storage_free' ? undefined : beacon.visitor_id;
    const user_agent = agent && cutTo(USER_AGENT_LENGTH, agent);
    const visitor = visitor_id ?? (await this.anonymiser.visitorId(site, ip, user_agent));
    const event = this.strip(site, beacon, { ip, user_agent }, visitor, BY_ANYONE);
    if (isTest) event.visitor_id = TEST_VISITOR_PREFIX + event.visitor_id;
    await this.gate.limitVisitor(site, event);
    await this.queue(site, afterExclusions(site, event, beacon.url, { ip, optsOut }), { urgent: false });

    const { event_id } = event;
    if (isTest) return { event_id };
    const isCarried = url.search.includes('_ff.');
    if (optsOut && site.respectGpc) return { event_id, extras: isCarried ? NO_EXTRAS : undefined };
    const needsExtras = isCarried || (event.event_name === PAGEVIEW && usesExtras(site));
    return { event_id, extras: needsExtras ? extrasOf(site, event, visitor_id === undefined) : undefined };
  }

  /** An event that no key vouches for, from another product's tracker or client. */
  async takeUnsigned(site: Site, sent: ServerEvent, { isBrowser, optsOut }: Unsigned): Promise<void> {
    refuseSuspended(site);
    this.gate.checkHost(site, new URL(sent.url));
    const event = await this.anonymise(site, sent, BY_ANYONE);
    // A server that names no visitors sends all its events as one.
    if (isBrowser) await this.gate.limitVisitor(site, event);
    await this.queue(site, afterExclusions(site, event, sent.url, { ip: sent.ip, optsOut }), {
      urgent: !isBrowser,
    });
  }

  async takeEvents(site: Site, sent: unknown[]): Promise<BatchAnswer> {
    const items: QueuedEvent[] = [];
    const rejected: BatchAnswer['rejected'] = [];
    for (const [index, each] of sent.entries()) {
      const result = compiled.serverEvent.safeParse(each);
      if (result.success) {
        const { data } = result;
        const visitor = data.visitor_id ?? (await this.anonymiser.visitorId(site, data.ip, data.user_agent));
        items.push(...afterExclusions(site, this.strip(site, data, data, visitor, BY_KEY), data.url, data));
      } else {
        const reason = problemOf(result.error, 'event').message;
        rejected.push({ index, reason });
        this.refusals.note(site, 'invalid', reason);
      }
    }
    await this.queue(site, items, { urgent: true });
    return { accepted: sent.length - rejected.length, rejected };
  }

  /** Strips an event of personal data, and gives it the ids that it lacks. */
  async anonymise(site: Site, event: ServerEvent, sender: Sender): Promise<QueuedEvent> {
    const visitor = event.visitor_id ?? (await this.anonymiser.visitorId(site, event.ip, event.user_agent));
    return this.strip(site, event, event, visitor, sender);
  }

  private strip(
    site: Site,
    event: ServerEvent,
    { ip, user_agent }: Pick<ServerEvent, 'ip' | 'user_agent'>,
    visitor_id: string,
    { fromBrowser }: Sender,
  ): QueuedEvent {
    const { timestamp, properties, type = 'event' } = event;
    return {
      type,
      event_name: event.event_name,
      url: withoutCarriedId(withoutFragmentData(event.url)),
      referrer: event.referrer && withoutCarriedId(event.referrer),
      page_title: event.page_title,
      user_agent,
      locale: event.locale,
      screen_width: event.screen_width,
      screen_height: event.screen_height,
      touch_points: event.touch_points,
      pageview_id: event.pageview_id,
      scroll_depth: event.scroll_depth,
      engagement_time_ms: event.engagement_time_ms,
      event_id: event.event_id ?? newEventId(),
      visitor_id,
      at: timestamp ?? Date.now(),
      from_browser: fromBrowser,
      ip: ip ? truncateAddress(ip) : undefined,
      properties: properties && this.anonymiser.properties(site, properties, type === 'identify'),
    };
  }

  private async queue(site: Site, items: QueuedEvent[], haste: { urgent: boolean }): Promise<void> {
    if (items.length > 0) await this.batcher.add(site.publicId, items, haste);
  }
}
