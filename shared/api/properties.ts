/** The answer of `GET /api/v1/projects/:id/stats/properties`. */
import { z } from 'zod';

export const propertyListSchema = z.object({
  properties: z.array(z.object({ name: z.string() })).describe('The most used first.'),
  truncated: z.boolean().describe('A limit was reached, so the range may hold further names.'),
});
export type PropertyList = z.infer<typeof propertyListSchema>;
