/** The revenue reports and settings. Money is in major units of `currency`. */
import { z } from 'zod';
import { GRANULARITIES } from '../catalogue';
import { MATCHES, MODELS, PAYMENT_KINDS } from '../revenue';
import { reportContext } from './reports';

const instant = z.iso.datetime({ offset: true });
const perModel = z.record(z.enum(MODELS), z.number());

const sums = {
  new: z.number().describe('Sales that are not renewals.'),
  renewal: z.number(),
  gross: z.number(),
  refunds: z.number().describe('Positive.'),
  net: z.number().describe('The metric `revenue` of the other reports.'),
};

export const revenueSchema = z.object({
  ...reportContext,
  totals: z.object({
    ...sums,
    orders: z.int().describe('Sales and renewals of more than nothing.'),
    average_order: z.number(),
    paying_customers: z.int(),
    time_to_purchase: z
      .number()
      .nullable()
      .describe("Median seconds from a customer's first visit to their first purchase."),
    subscription_starts: z.int(),
    subscription_cancellations: z.int(),
    unverified: z.number().describe('The part of `net` that only browsers have reported.'),
  }),
  granularity: z.enum(GRANULARITIES),
  rows: z.array(z.object({ date: instant, ...sums })),
  products: z.array(z.object({ name: z.string(), quantity: z.number(), orders: z.int(), gross: z.number() })),
  unconverted: z
    .array(z.object({ currency: z.string(), amount: z.number(), payments: z.int() }))
    .describe('Money with no exchange rate: kept, but in no figure.'),
});
export type Revenue = z.infer<typeof revenueSchema>;

export const attributionSchema = z.object({
  ...reportContext,
  dimension: z.string(),
  rows: z.array(z.object({ value: z.string().nullable(), revenue: perModel })),
  total_rows: z.int(),
  credited: perModel.describe('The sum of all rows, also those on other pages.'),
  unattributed: perModel,
  total: z.number().describe('Under each model, `credited` plus `unattributed`.'),
});
export type AttributionReport = z.infer<typeof attributionSchema>;

export const paymentRowSchema = z.object({
  id: z.string().describe('It changes when a more trusted report of the same payment arrives.'),
  timestamp: instant,
  kind: z.enum(PAYMENT_KINDS),
  transaction_id: z.string().nullable(),
  other_ids: z.array(z.string()),
  amount: z
    .number()
    .nullable()
    .describe("In the site's currency, and negative for a refund. `null` with no rate."),
  original_amount: z.number(),
  original_currency: z.string(),
  rate_date: z.iso.date().nullable(),
  source: z.string().describe('A provider, `api`, or an event from a `server` or a `browser`.'),
  customer_id: z.string().nullable(),
  products: z.array(z.string()),
  matched_by: z.enum(MATCHES).nullable(),
  credited_to: z
    .object({ channel: z.string().nullable(), utm_campaign: z.string().nullable(), entry_page: z.string() })
    .nullable()
    .describe('The visit that earned it under `last_non_direct`.'),
  explanation: z.string(),
  visit_count: z.int(),
});
export type PaymentRow = z.infer<typeof paymentRowSchema>;

const buyerVisitSchema = z.object({
  visitor_id: z.string(),
  started_at: instant,
  channel: z.string().nullable(),
  utm_campaign: z.string().nullable(),
  entry_page: z.string(),
  device: z.string().nullable(),
  is_credited: z.boolean(),
  shares: perModel.nullable().describe('What each model gives this visit. `null` with no rate.'),
});
export type BuyerVisit = z.infer<typeof buyerVisitSchema>;

export const paymentListSchema = z.object({
  ...reportContext,
  payments: z.array(
    paymentRowSchema.extend({
      visits: z
        .array(buyerVisitSchema)
        .describe('Oldest first. Of many: the first, the credited and the latest.'),
    }),
  ),
  total: z.int(),
});
export type PaymentList = z.infer<typeof paymentListSchema>;

export const paymentExportSchema = z.object({
  ...reportContext,
  payments: z.array(paymentRowSchema),
  next: z.string().nullable().describe('Send it as `after` for the rest.'),
});
export type PaymentExport = z.infer<typeof paymentExportSchema>;

export const revenueSettingsSchema = z.object({ currency: z.string(), ignore_browser_revenue: z.boolean() });
export type RevenueOptions = z.infer<typeof revenueSettingsSchema>;
