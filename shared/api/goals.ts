import { z } from 'zod';
import { GOAL_OPERATORS } from '../catalogue';
import { LIMITS } from '../limits';

export const GOAL_TYPES = ['event_name', 'page_url', 'css_click', 'revenue', 'duration'] as const;
export type GoalType = (typeof GOAL_TYPES)[number];

const operand = z.string().trim().max(LIMITS.patternLength).optional();

/**
 * What each type reads: `event_name` and `revenue` goals `event_name`, `page_url` goals `page_url`, `css_click`
 * goals `css_selector`, `duration` goals `min_seconds`. `value` may stand in for any of the texts.
 */
const conditions = z.object({
  operator: z
    .preprocess((name) => (name === 'equals' ? 'is' : name), z.enum(GOAL_OPERATORS).default('is'))
    .prefault('is'),
  event_name: operand,
  page_url: operand,
  css_selector: operand,
  min_seconds: z.int().min(1).max(86_400).optional(),
  value: operand,
});
export type GoalConditions = z.output<typeof conditions>;

const fields = {
  name: z.string().trim().min(1, 'is required').max(200),
  description: z.string().trim().max(2000).nullable(),
  goal_type: z.enum(GOAL_TYPES),
  conditions,
  value_mapping: z
    .string()
    .trim()
    .max(200)
    .nullable()
    .describe('The property that holds the value. `goal_value` by default.'),
  is_active: z.boolean(),
  count_as_conversion: z.boolean(),
};

export const newGoalSchema = z.object({
  ...fields,
  description: fields.description.default(null),
  value_mapping: fields.value_mapping.default(null),
  is_active: fields.is_active.default(true),
  count_as_conversion: fields.count_as_conversion.default(true),
});
export type NewGoal = z.output<typeof newGoalSchema>;

export const goalChangeSchema = z.object(fields).partial();
export type GoalChange = z.output<typeof goalChangeSchema>;

export const goalSchema = z.object({
  id: z.uuid(),
  project_id: z.uuid(),
  ...fields,
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Goal = z.output<typeof goalSchema>;

/** Newest first. */
export const goalListSchema = z.object({ goals: z.array(goalSchema) });
export type GoalList = z.output<typeof goalListSchema>;
