/** What senders may post. Unknown fields are ignored. */
import { z } from 'zod';
import { LIMITS } from '../../shared/limits';
import { DAY } from '../time/span';
import { address, amount, currency, id, measure, optional, text, timestamp } from './fields';

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

/** The properties that tell of money. They are checked for an event with `revenue`, and for a refund. */
const saleProperties = z.object({
  revenue: optional(amount),
  currency: optional(currency),
  order_id: optional(id),
  refund_id: optional(id),
  customer_id: optional(id),
});

const properties = z.record(z.string(), z.unknown()).superRefine((value, context) => {
  if (Object.keys(value).length > LIMITS.propertiesPerEvent) {
    context.addIssue(`must be at most ${LIMITS.propertiesPerEvent}`);
  } else if (isDeeperThan(LIMITS.propertiesDepth, value)) {
    context.addIssue(`must nest at most ${LIMITS.propertiesDepth} levels deep`);
  } else if (Buffer.byteLength(JSON.stringify(value)) > LIMITS.propertiesBytes) {
    context.addIssue(`must take at most ${LIMITS.propertiesBytes} bytes as JSON`);
  }
});

/** As the log holds them. An email's hash may have made them a little larger than was sent. */
export const storedProperties = z
  .record(z.string(), z.unknown())
  .refine((value) => !isDeeperThan(LIMITS.propertiesDepth, value))
  .refine((value) => JSON.stringify(value).length <= 2 * LIMITS.propertiesBytes);

function checkMoney(
  event: { event_name: string; properties?: Record<string, unknown> },
  context: z.RefinementCtx,
): void {
  const { event_name, properties: given } = event;
  if (!given || ((given.revenue ?? null) === null && event_name !== 'refund')) return;
  for (const { path, message } of saleProperties.safeParse(given).error?.issues ?? []) {
    context.addIssue({ code: 'custom', path: ['properties', ...path], message });
  }
}

/** Sure to parse, which spares most addresses the parser. */
const PLAIN_ORIGIN = /^https?:\/\/(?:(?!xn--)[a-z\d-]+\.)*[a-z]+(?:\/|$)/;

export function isPageUrl(url: string): boolean {
  if (PLAIN_ORIGIN.test(url)) return true;
  try {
    return /^https?:\/\//i.test(url) && Boolean(new URL(url));
  } catch {
    return false;
  }
}

const eventFields = {
  event_name: z.string().trim().min(1).max(LIMITS.eventNameLength),
  url: z
    .string()
    .trim()
    .max(LIMITS.urlLength, { abort: true })
    .refine(isPageUrl, 'must be a full http or https URL'),
  event_id: optional(id).describe('A repeated id counts once.'),
  visitor_id: optional(id).describe('Without it, one is derived from address and user agent for the day.'),
  page_title: optional(text(1000)),
  referrer: optional(text(LIMITS.urlLength)),
  screen_width: optional(measure(100_000)),
  screen_height: optional(measure(100_000)),
  locale: optional(text(100)),
  touch_points: optional(measure(1000)),
  // PHP writes an empty map as a list.
  properties: optional(
    z.preprocess((value) => (Array.isArray(value) && value.length === 0 ? {} : value), properties),
  ),
  type: optional(z.enum(['event', 'engagement', 'identify'])).describe(
    'The last two are not counted as events.',
  ),
  pageview_id: optional(id).describe('For `engagement`: the `event_id` of its page view.'),
  scroll_depth: optional(measure(100)),
  engagement_time_ms: optional(measure(DAY)),
};

export const USER_AGENT_LENGTH = 1000;
export const userAgent = text(USER_AGENT_LENGTH);

export const beaconSchema = z
  .object({
    website_id: z.string().trim().toLowerCase().max(100),
    ...eventFields,
  })
  .superRefine(checkMoney);
export type Beacon = z.output<typeof beaconSchema>;

export const serverEventSchema = z
  .object({
    ...eventFields,
    ip: optional(address),
    user_agent: optional(userAgent),
    timestamp: optional(timestamp),
  })
  .superRefine(checkMoney);
export type ServerEvent = z.output<typeof serverEventSchema>;

/** The same two, as generated code. Zod hands whatever that code refuses to the schema, which words the fault. */
export const compiled = {
  beacon: z.compile(beaconSchema, { strict: true }),
  serverEvent: z.compile(serverEventSchema, { strict: true }),
};

/** Each event is checked apart, so that a bad one spoils no other. */
export const batchSchema = z.object({
  events: z
    .array(z.unknown().meta(z.toJSONSchema(serverEventSchema, { io: 'input', target: 'openapi-3.0' })))
    .max(LIMITS.eventsPerBatch),
});
export type Batch = z.output<typeof batchSchema>;

export const beaconAnswerSchema = z.object({
  event_id: z.string(),
  extras: z
    .object({
      click_selectors: z.array(z.string()),
      track_downloads: z.boolean(),
      track_not_found: z.boolean(),
      domains: z
        .array(z.string())
        .optional()
        .describe('Additional domains. Links to them carry the visitor.'),
      tag_payment_links: z.boolean().optional(),
      visitor_id: z.string().optional().describe('The id that the server derived.'),
      routed_url: z
        .string()
        .optional()
        .describe('The site routes by fragment, and this address was counted.'),
    })
    .optional()
    .describe(
      'What else the tracker should record. For a page view on a site that uses any of it, or an address with a carried id.',
    ),
});
export type BeaconAnswer = z.infer<typeof beaconAnswerSchema>;

export const batchAnswerSchema = z.object({
  accepted: z.int(),
  rejected: z.array(z.object({ index: z.int(), reason: z.string() })),
});
export type BatchAnswer = z.infer<typeof batchAnswerSchema>;
