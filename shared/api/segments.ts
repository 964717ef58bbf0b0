/** A segment is a named set of filters, shared by a site's members. */
import { z } from 'zod';
import { FILTER_OPERATORS, type Filter } from '../catalogue';

export const segmentSchema = z.object({
  id: z.uuid(),
  project_id: z.uuid(),
  name: z.string(),
  filters: z.array(
    z.object({
      dimension: z.string(),
      operator: z.enum(FILTER_OPERATORS),
      values: z.array(z.string().nullable()),
    }),
  ),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Segment = Omit<z.output<typeof segmentSchema>, 'filters'> & { filters: Filter[] };

export const segmentListSchema = z.object({ segments: z.array(segmentSchema) });
export interface SegmentList {
  segments: Segment[];
}
