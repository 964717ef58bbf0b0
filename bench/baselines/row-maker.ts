/**
 * Turns traffic into the baselines' rows, as lines with tabs. It finds visits and buyers by itself, so equal
 * answers also check Footfall's. It relies on made-up traffic: in order, free of tabs, one device to a visitor.
 */
import type { WireEvent, WirePayment } from '../../services/demo/traffic';
import { dimensionsOf } from '../../services/enrich/enrich';
import { openGeo } from '../../services/enrich/geo';
import { readPage } from '../../services/enrich/steps/page';
import { DAY, MINUTE } from '../../services/time/span';
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { centsOf } from '../load';
import { DOMAIN } from '../site';
import { dateOf } from '../dates';
import { SITE_ID } from './schema';

const VISIT_GAP = 30 * MINUTE;
const NO_ARRIVAL = ARRIVAL_DIMENSIONS.map(() => '').join('\t');

/** A visitor's events with no long gap. It is a visit once it has a page view, and so an `arrival`. */
interface Run {
  visitor: number;
  start: number;
  end: number;
  arrival?: string;
  events: { at: number; action: string }[];
}

export class RowMaker {
  private readonly context = { domains: [DOMAIN], locate: openGeo(null) };
  private readonly pages = new Map<string, string>();
  private readonly visitors = new Map<string, number>();
  private readonly devices = new Map<number, string | null>();
  private readonly open = new Map<string, Run>();
  private readonly buyers = new Map<string, string>();
  private readonly payments: WirePayment[] = [];
  private closed: Run[] = [];
  private visits = 0;

  /** Its numbers for visitors and visits leave room for those of the other shards. */
  constructor(
    private readonly shard: number,
    private readonly shards: number,
  ) {}

  add(events: WireEvent[], payments: WirePayment[]): void {
    for (const event of events) {
      if (event.type === 'identify') this.buyers.set(String(event.properties!.customer_id), event.visitor_id);
      else this.addActivity(event);
    }
    for (const payment of payments) {
      this.payments.push(payment);
      if (payment.footfall_visitor_id) this.buyers.set(payment.customer_id, payment.footfall_visitor_id);
    }
  }

  /** The events whose visits nothing after `now` can lengthen. */
  takeEvents(now: number): string {
    for (const [id, run] of this.open) {
      if (now - run.end <= VISIT_GAP) continue;
      this.closed.push(run);
      this.open.delete(id);
    }
    let lines = '';
    for (const { visitor, arrival, events } of this.closed) {
      const who = `${visitor}\t${arrival ? ++this.visits * this.shards + this.shard : 0}`;
      for (const { at, action } of events)
        lines += `${SITE_ID}\t${dateOf(at)}\t${at}\t${who}\t${action}\t${arrival ?? NO_ARRIVAL}\n`;
    }
    this.closed = [];
    return lines;
  }

  /** Once all is added, since a buyer may say who they are after paying. */
  paymentLines(): string {
    const lines = this.payments.map((payment) => {
      const at = Date.parse(payment.timestamp);
      const visitor = this.visitors.get(this.buyers.get(payment.customer_id) ?? '') ?? 0;
      return `${[SITE_ID, dateOf(at), at, visitor, centsOf(payment), this.devices.get(visitor)].join('\t')}\n`;
    });
    return lines.join('');
  }

  private addActivity(event: WireEvent): void {
    const at = Date.parse(event.timestamp);
    const isPing = event.type === 'engagement';
    let run = this.open.get(event.visitor_id);
    if (!run || at - run.end > VISIT_GAP || at - run.start > DAY) {
      if (isPing) return;
      if (run) this.closed.push(run);
      run = { visitor: this.numberOf(event.visitor_id), start: at, end: at, events: [] };
      this.open.set(event.visitor_id, run);
    }
    run.end = at;
    if (isPing) return;
    if (event.event_name === 'pageview') run.arrival ??= this.arrivalOf(event, run.visitor);
    const properties = event.properties ? JSON.stringify(event.properties) : '';
    run.events.push({ at, action: `${event.event_name}\t${this.pageOf(event.url)}\t${properties}` });
  }

  private numberOf(visitorId: string): number {
    let number = this.visitors.get(visitorId);
    if (!number) this.visitors.set(visitorId, (number = (this.visitors.size + 1) * this.shards + this.shard));
    return number;
  }

  private pageOf(url: string): string {
    let columns = this.pages.get(url);
    if (!columns) {
      const { path, hostname } = readPage(new URL(url));
      this.pages.set(url, (columns = `${path}\t${hostname}`));
    }
    return columns;
  }

  private arrivalOf(view: WireEvent, visitor: number): string {
    const { url, user_agent, ip, referrer = null, locale = null } = view;
    const { screen_width = null, screen_height = null, touch_points = null } = view;
    const dimensions = dimensionsOf(
      { url, user_agent, ip, referrer, locale, screen_width, screen_height, touch_points },
      this.context,
    );
    this.devices.set(visitor, dimensions.device);
    return ARRIVAL_DIMENSIONS.map((name) => dimensions[name]).join('\t');
  }
}
