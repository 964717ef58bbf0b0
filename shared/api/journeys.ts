/** The answers of the path and retention reports. */
import { z } from 'zod';
import { COHORT_PERIODS } from '../funnels';
import { reportContext } from './reports';

const pathNodeSchema = z.object({
  position: z.int().describe('0 is the chosen page, -1 the page before it, 1 the page after it.'),
  type: z
    .enum(['page', 'other', 'entry', 'exit'])
    .describe(
      '`other` joins the rarer pages. At `entry` and `exit`, the visit had no page at this position.',
    ),
  page: z.string().nullable(),
  visits: z.int(),
});
export type PathNode = z.infer<typeof pathNodeSchema>;

export const pathsSchema = z.object({
  ...reportContext,
  visits: z.int(),
  nodes: z.array(pathNodeSchema),
  links: z
    .array(z.object({ source: z.int(), target: z.int(), visits: z.int() }))
    .describe('`source` and `target` are indexes into `nodes`. They run forwards in time.'),
});
export type Paths = z.infer<typeof pathsSchema>;

const cohortSchema = z.object({
  date: z.iso.datetime({ offset: true }).describe('The start of the week or month of the first visit.'),
  visitors: z.int(),
  periods: z
    .array(
      z.object({
        visitors: z.int().describe('Those who started a visit in the period.'),
        rate: z.number(),
        customers: z.int().describe('Those who paid in it.'),
        revenue: z.number(),
        cumulative_revenue: z.number(),
        complete: z.boolean().describe('False while the period is running.'),
      }),
    )
    .describe("The cohort's own period, then each later one in the range."),
});
export type Cohort = z.infer<typeof cohortSchema>;

export const retentionSchema = z.object({
  ...reportContext,
  period: z.enum(COHORT_PERIODS),
  cohorts: z.array(cohortSchema),
});
export type Retention = z.infer<typeof retentionSchema>;
