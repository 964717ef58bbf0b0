/** The bodies that add and change a segment. */
import { z } from 'zod';
import { LIMITS } from '../../shared/limits';
import { storable } from '../database/storable';
import { filterSchema } from '../reports/params';

export const newSegmentSchema = z.object({
  name: z.string().trim().min(1, 'is required').max(100).overwrite(storable),
  filters: z.array(filterSchema).min(1).max(LIMITS.filters),
});
export type NewSegment = z.output<typeof newSegmentSchema>;

export const segmentChangeSchema = newSegmentSchema.partial();
export type SegmentChange = z.output<typeof segmentChangeSchema>;
