/** Saved funnels, and the answers of the funnel reports. Rates are percentages. */
import { z } from 'zod';
import { FILTER_OPERATORS } from '../catalogue';
import { FUNNEL_ORDERS, type FunnelDefinition, type FunnelStep } from '../funnels';
import { reportContext } from './reports';

const stepSchema = z.object({
  name: z.string(),
  payment: z.boolean(),
  filters: z.array(
    z.object({
      dimension: z.string(),
      operator: z.enum(FILTER_OPERATORS),
      values: z.array(z.string().nullable()),
    }),
  ),
});

export const funnelSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  steps: z.array(stepSchema),
  order: z.enum(FUNNEL_ORDERS),
  window: z.union([z.enum(['visit', 'range']), z.int()]),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Funnel = Omit<z.output<typeof funnelSchema>, keyof FunnelDefinition> & FunnelDefinition;

export const funnelListSchema = z.object({ funnels: z.array(funnelSchema) });
export interface FunnelList {
  funnels: Funnel[];
}

export const funnelSuggestionsSchema = z.object({
  suggestions: z.array(z.object({ name: z.string(), visitors: z.int(), steps: z.array(stepSchema) })),
});
export interface FunnelSuggestion {
  name: string;
  visitors: number;
  steps: FunnelStep[];
}
export interface FunnelSuggestions {
  suggestions: FunnelSuggestion[];
}

const stepFiguresSchema = z.object({
  visitors: z.int().describe('Those who took this step, and all before it.'),
  conversion_rate: z.number().describe("Their share of the first step's visitors."),
  dropped: z.int().describe('Those of them who did not take the next step. 0 for the last.'),
  drop_off_rate: z.number(),
  median_seconds: z.number().nullable().describe('Since the step before.'),
  revenue: z
    .number()
    .describe('Their payments less refunds, from when they first entered to the end of the range.'),
});

const intervalSchema = z.object({ low: z.number(), high: z.number() });
export type Interval = z.infer<typeof intervalSchema>;

const outcomeSchema = z.object({
  steps: z.array(stepFiguresSchema),
  conversion_rate: z.number().describe('From the first step to the last.'),
  interval: intervalSchema.describe('The 95% Wilson interval of that rate.'),
  median_seconds: z.number().nullable().describe('From the first step to the last.'),
});
export type FunnelOutcome = z.infer<typeof outcomeSchema>;

const splitRowSchema = outcomeSchema.extend({
  value: z.string().nullable(),
  difference: intervalSchema
    .extend({ points: z.number(), verdict: z.enum(['better', 'worse', 'unclear']) })
    .nullable()
    .describe(
      'Against the baseline, in percentage points; null for the baseline itself. The intervals of all rows hold together at 95%.',
    ),
});
export type SplitRow = z.infer<typeof splitRowSchema>;

export const funnelReportSchema = outcomeSchema.extend({
  ...reportContext,
  split: z.object({ dimension: z.string(), rows: z.array(splitRowSchema), total_rows: z.int() }).optional(),
});
export type FunnelReport = z.infer<typeof funnelReportSchema>;

export const funnelVisitorsSchema = z.object({
  ...reportContext,
  visitors: z.array(
    z.object({
      visitor_id: z.string(),
      steps_taken: z.int(),
      last_step_at: z.iso.datetime({ offset: true }),
      revenue: z.number(),
      channel: z.string().nullable(),
      country: z.string().nullable(),
      device: z.string().nullable(),
    }),
  ),
  total: z.int(),
});
export type FunnelVisitors = z.infer<typeof funnelVisitorsSchema>;
