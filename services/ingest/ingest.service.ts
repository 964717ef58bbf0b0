/** Takes events and payments in: strips personal data, then queues them. */
import { Injectable } from '@nestjs/common';
import { TEST_VISITOR_PREFIX } from '../../shared/test-tools';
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
  serverEventSchema,
  userAgent,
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
function screened(
  site: Site,
  event: QueuedEvent,
  url: URL,
  { ip, optsOut }: { ip?: string; optsOut?: boolean },
): QueuedEvent[] {
  const drop: Drop | undefined =
    optsOut && site.respectGpc ? { dropped: 'global_privacy_control' } : excluderOf(site)?.(url, ip);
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
    const event = await this.prepare(
      site,
      { ...beacon, visitor_id, ip, user_agent: agent && userAgent.parse(agent) },
      true,
    );
    if (isTest) event.visitor_id = TEST_VISITOR_PREFIX + event.visitor_id;
    await this.gate.limitVisitor(site, event);
    await this.queue(site, screened(site, event, url, { ip, optsOut }), false);

    const { event_id } = event;
    if (isTest) return { event_id };
    const isCarried = url.search.includes('_ff.');
    if (optsOut && site.respectGpc) return { event_id, extras: isCarried ? NO_EXTRAS : undefined };
    const needsExtras = isCarried || (event.event_name === PAGEVIEW && usesExtras(site));
    return { event_id, extras: needsExtras ? extrasOf(site, event, visitor_id === undefined) : undefined };
  }

  /** An event that no key vouches for, from another product's tracker or client. */
  async takeUnsigned(site: Site, sent: ServerEvent, { isBrowser, optsOut }: Unsigned): Promise<void> {
    const url = new URL(sent.url);
    refuseSuspended(site);
    this.gate.checkHost(site, url);
    const event = await this.prepare(site, sent, true);
    // A server that names no visitors sends all its events as one.
    if (isBrowser) await this.gate.limitVisitor(site, event);
    await this.queue(site, screened(site, event, url, { ip: sent.ip, optsOut }), !isBrowser);
  }

  async takeEvents(site: Site, sent: unknown[]): Promise<BatchAnswer> {
    const items: QueuedEvent[] = [];
    const rejected: BatchAnswer['rejected'] = [];
    for (const [index, each] of sent.entries()) {
      const result = serverEventSchema.safeParse(each);
      if (result.success) {
        const event = await this.prepare(site, result.data, false);
        items.push(...screened(site, event, new URL(result.data.url), result.data));
      } else {
        const reason = problemOf(result.error, 'event').message;
        rejected.push({ index, reason });
        this.refusals.note(site, 'invalid', reason);
      }
    }
    await this.queue(site, items, true);
    return { accepted: sent.length - rejected.length, rejected };
  }

  /** Strips an event of personal data, and gives it the ids that it lacks. */
  async prepare(site: Site, event: ServerEvent, fromBrowser: boolean): Promise<QueuedEvent> {
    const { timestamp, ip, properties, type = 'event' } = event;
    return {
      type,
      event_name: event.event_name,
      url: withoutCarriedId(withoutFragmentData(event.url)),
      referrer: event.referrer && withoutCarriedId(event.referrer),
      page_title: event.page_title,
      user_agent: event.user_agent,
      locale: event.locale,
      screen_width: event.screen_width,
      screen_height: event.screen_height,
      touch_points: event.touch_points,
      pageview_id: event.pageview_id,
      scroll_depth: event.scroll_depth,
      engagement_time_ms: event.engagement_time_ms,
      event_id: event.event_id ?? newEventId(),
      visitor_id: event.visitor_id ?? (await this.anonymiser.visitorId(site, ip, event.user_agent)),
      at: timestamp ?? Date.now(),
      from_browser: fromBrowser,
      ip: ip ? truncateAddress(ip) : undefined,
      properties: properties && this.anonymiser.properties(site, properties, type === 'identify'),
    };
  }

  private async queue(site: Site, items: QueuedEvent[], urgent: boolean): Promise<void> {
    if (items.length > 0) await this.batcher.add(site.publicId, items, { urgent });
  }
}
