/** The Parquet files of an archive. docs/export.md describes them; a change here needs a new version there. */
import { z } from 'zod';
import { importPreviewSchema, importSchema } from '../../../shared/api/imports';
import { ARRIVAL_DIMENSIONS, type ArrivalDimension } from '../../../shared/catalogue';
import { LIMITS } from '../../../shared/limits';
import { storedProperties } from '../../ingest/schemas';
import { isCurrency } from '../../money/money';
import { DAY } from '../../time/span';
import {
  boolean,
  checked,
  date,
  decimal,
  from,
  instant,
  integer,
  json,
  logInstant,
  orNull,
  real,
  text,
  uuid,
  type Column,
  type Columns,
  type RowOf,
} from './columns';

export interface Table<Of extends Columns = Columns> {
  /** The file's name without `.parquet`, or the folder of a table that has a file for each month. */
  name: string;
  /** Its rows in Postgres, as `t`. */
  source: string;
  columns: Of;
}

const table = <Of extends Columns>(name: string, source: string, columns: Of): Table<Of> => ({
  name,
  source,
  columns,
});

/** In minor units, of which a currency has up to 10,000 to the unit. */
const MOST = LIMITS.amount * 10_000;
const oneOf = <const Word extends string>(...words: [Word, ...Word[]]): Column<Word> =>
  checked(z.enum(words));
const id = text(LIMITS.idLength + 50);
const label = text(2000);
/** Normalising can make 18 characters of one. */
const matchKey = text(18 * LIMITS.dimensionLength);
const count = integer(0, 1e15);
const currency = checked(z.string().refine(isCurrency, 'must be an ISO 4217 code'));
const positive = {
  ...decimal,
  schema: decimal.schema.refine((value) => Number(value) > 0, 'must be more than 0'),
};
const visitorId = from('visitors.visitor_id', id);

const withVisitors = (name: string): string =>
  `${name} t LEFT JOIN visitors ON visitors.project_id = t.project_id AND visitors.number = t.visitor`;

/** A site's rules travel in its settings, so the log goes as it was before them. */
const unmended = <Value>(name: string, column: Column<Value>): Column<Value> =>
  from(`CASE WHEN unmended ? '${name}' THEN unmended ->> '${name}' ELSE t.${name} END`, column);

const arrival = Object.fromEntries(
  ARRIVAL_DIMENSIONS.map((name) => [name, orNull(text(LIMITS.dimensionLength))]),
) as Record<ArrivalDimension, Column<string | null>>;

export const EVENTS = table(
  'events',
  `${withVisitors('events')} LEFT JOIN user_agents ON user_agents.project_id = t.project_id AND hash = user_agent_hash`,
  {
    at: logInstant,
    type: oneOf('event', 'engagement', 'identify'),
    event_id: id,
    name: text(LIMITS.eventNameLength),
    visitor_id: visitorId,
    url: checked(text(LIMITS.urlLength).schema.refine((url) => URL.canParse(url), 'must be a full URL')),
    page: unmended('page', text(LIMITS.pageLength)),
    hostname: text(LIMITS.dimensionLength),
    page_title: orNull(label),
    referrer_url: orNull(text(LIMITS.urlLength)),
    ...arrival,
    channel: unmended('channel', arrival.channel),
    channel_group: unmended('channel_group', arrival.channel_group),
    ip: orNull(text(50)),
    user_agent: from('user_agents.user_agent', orNull(label)),
    touch_points: orNull(integer(0, 1000)),
    pageview_id: orNull(id),
    scroll_depth: orNull(integer(0, 100)),
    engagement_time_ms: orNull(integer(0, DAY)),
    properties: orNull(json(storedProperties)),
    import_id: orNull(uuid),
  },
);
export type EventRow = RowOf<typeof EVENTS.columns>;

const item = z.object({
  name: z.string().max(LIMITS.dimensionLength),
  quantity: z.number().positive().max(1e9),
  price: z.number().min(0).max(LIMITS.amount).optional(),
});

export const PAYMENTS = table('payments', withVisitors('money_records'), {
  at: instant,
  record_id: id,
  source: oneOf('payment', 'server', 'browser'),
  kind: oneOf('sale', 'renewal', 'refund'),
  order_key: id,
  refund_id: orNull(id),
  amount: orNull(integer(-MOST, MOST)),
  currency,
  visitor_id: orNull(visitorId),
  customer_id: orNull(id),
  email_hash: orNull(id),
  provider: orNull(text(100)),
  aliases: orNull(json(z.array(id.schema).max(100))),
  revision: orNull(real),
  items: orNull(json(z.array(item).max(200))),
});
export type PaymentRow = RowOf<typeof PAYMENTS.columns>;

export const SUBSCRIPTIONS = table('subscriptions', withVisitors('subscription_changes'), {
  at: instant,
  subscription: id,
  change: oneOf('start', 'cancel'),
  source: oneOf('provider', 'server', 'browser'),
  visitor_id: orNull(visitorId),
});

export const REFUND_TOTALS = table('refund_totals', 'provider_refund_totals t', {
  at: instant,
  provider: text(100),
  transaction_id: id,
  total: integer(0, MOST),
});

export const SPEND_FILES = table('ad_spend_files', 'ad_imports t', {
  id: uuid,
  created_at: instant,
  file_name: label,
  rows: integer(0, 1e9),
  first_day: date,
  last_day: date,
  currencies: from('to_json(currencies)', json(z.array(currency.schema).max(500))),
});

export const SPEND = table('ad_spend', 'ad_spend t', {
  import_id: uuid,
  day: date,
  cost: decimal,
  currency,
  source: label,
  campaign: label,
  source_key: matchKey,
  campaign_key: matchKey,
});

export const IMPORTS = table('imports', `(SELECT * FROM imports WHERE status = 'done') t`, {
  id: uuid,
  created_at: instant,
  started_at: orNull(instant),
  source: checked(importSchema.shape.source),
  name: label,
  preview: json(importPreviewSchema),
  events_added: count,
});

const ofFinishedImports = (name: string): string =>
  `(SELECT * FROM ${name} WHERE import_id IN (SELECT id FROM imports WHERE status = 'done')) t`;

export const IMPORTED_DAYS = table('imported_days', ofFinishedImports('imported_days'), {
  import_id: uuid,
  day: date,
  dimension: text(100),
  is_summed: boolean,
});

export const IMPORTED_TOTALS = table('imported_totals', ofFinishedImports('imported_totals'), {
  import_id: uuid,
  day: date,
  dimension: text(100),
  value: orNull(text(LIMITS.pageLength)),
  visitors: count,
  pageviews: count,
  visits: count,
  bounces: count,
  visit_ms: count,
  events: count,
});

/** Rates belong to the installation. These are of the currencies that the site has met, if it has met several. */
export const RATES = table(
  'exchange_rates',
  `(SELECT projects.id AS project_id, rates.* FROM projects, LATERAL (
      SELECT ARRAY(
        SELECT currency FROM money_records WHERE project_id = projects.id
        UNION SELECT currency FROM ad_spend WHERE project_id = projects.id UNION SELECT projects.currency
      ) AS met OFFSET 0
    ) used, exchange_rates rates WHERE cardinality(met) > 1 AND rates.currency = ANY(met)) t`,
  { day: date, currency: checked(z.string().regex(/^[A-Z]{3}$/)), per_euro: positive },
);

export const WHOLE_TABLES: Table[] = [
  PAYMENTS,
  SUBSCRIPTIONS,
  REFUND_TOTALS,
  SPEND_FILES,
  SPEND,
  IMPORTS,
  IMPORTED_DAYS,
  IMPORTED_TOTALS,
  RATES,
];
