import { z } from 'zod';

export const historySchema = z.object({
  all_time_from: z.iso
    .date()
    .describe("The first day of All time: 2020-01-01, or the site's first day if that is earlier."),
});
export type History = z.infer<typeof historySchema>;
