/** The answers of `GET /api/v1/projects/:id/stats/*`. Money is in major units of `currency`. */
import { z } from 'zod';
import { GRANULARITIES, METRIC_NAMES, type Metric } from '../catalogue';

const instant = z.iso.datetime({ offset: true });
const perMetric = <Value extends z.ZodType>(value: Value): Record<Metric, Value> =>
  Object.fromEntries(METRIC_NAMES.map((name) => [name, value])) as Record<Metric, Value>;

const importedPartSchema = z.object({
  tools: z.array(z.string()),
  first_day: z.iso.date(),
  last_day: z.iso.date(),
  days: z
    .int()
    .describe("The range's days that have another tool's daily totals, and no event of Footfall's."),
  counted_days: z
    .int()
    .describe('Those that this answer counts. Their visitors are added up, not told apart.'),
});
export type ImportedPart = z.infer<typeof importedPartSchema>;

const context = {
  range: z.object({ from: instant, to: instant }).describe('The range as instants. `to` is excluded.'),
  timezone: z.string(),
  currency: z.string(),
  imported: importedPartSchema.optional().describe('Only where the range touches imported daily totals.'),
};

export const summarySchema = z.object({
  ...context,
  metrics: z.object({ ...perMetric(z.number()), live_visitors: z.int() }),
  unattributed_revenue: z.number(),
  unconverted_revenue: z
    .array(z.object({ currency: z.string(), amount: z.number() }))
    .describe('Money with no exchange rate: kept, but in no figure. Filters do not apply to it.'),
});
export type Summary = z.infer<typeof summarySchema>;

export const timeseriesSchema = z.object({
  ...context,
  granularity: z.enum(GRANULARITIES),
  rows: z
    .array(z.object({ date: instant, ...perMetric(z.number().nullable()), imported: z.boolean().optional() }))
    .describe(
      'One for every bucket. `date` is its start, with the offset of the site. Future ones hold nulls.',
    ),
  forecast: z
    .object({ date: instant, ...perMetric(z.number()) })
    .nullable()
    .describe('The bucket after the last one that has begun: the mean of the last three finished ones.'),
});
export type Timeseries = z.infer<typeof timeseriesSchema>;

export const BREAKDOWN_SORTS = [
  'visitors',
  'pageviews',
  'events_count',
  'revenue',
  'percentage',
  'value',
] as const;
export type BreakdownSort = (typeof BREAKDOWN_SORTS)[number];

export const breakdownRowSchema = z.object({
  value: z.string().nullable(),
  visitors: z.int(),
  pageviews: z.int(),
  revenue: z.number(),
  percentage: z.number().describe("The row's share of the range's visitors."),
  goal_value: z.number().optional().describe('For `goal`: what its events were worth. It is not revenue.'),
  events_count: z.int().optional().describe('For `event_name`, `goal` and `property:NAME`.'),
});
export type BreakdownRow = z.infer<typeof breakdownRowSchema>;

export const breakdownSchema = z.object({
  ...context,
  dimension: z.string(),
  rows: z.array(breakdownRowSchema),
  total_rows: z.int(),
  unattributed_revenue: z.number(),
});
export type Breakdown = z.infer<typeof breakdownSchema>;

export const liveSchema = z.object({ live_visitors: z.int() });
export type Live = z.infer<typeof liveSchema>;

/** The fields by which any report says what it is about. */
export const reportContext = summarySchema.pick({ range: true, timezone: true, currency: true }).shape;
