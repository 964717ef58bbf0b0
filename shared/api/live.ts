import { z } from 'zod';

export const livePagesSchema = z.object({
  live_visitors: z.int().describe('As in `stats/live`. It is the sum over all pages, listed or not.'),
  rows: z.array(z.object({ page: z.string(), visitors: z.int() })).describe('Most visitors first.'),
  total_rows: z.int(),
});
export type LivePages = z.infer<typeof livePagesSchema>;
