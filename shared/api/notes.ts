/** Dated notes, which the dashboard pins to its chart. */
import { z } from 'zod';
import { NOTE_LIMITS } from '../note-limits';

const { firstDate, lastDate, textLength } = NOTE_LIMITS;

export const newNoteSchema = z.object({
  date: z
    .string()
    .trim()
    .refine((date) => z.iso.date().safeParse(date).success, {
      error: 'must be a date such as 2026-06-10',
      abort: true,
    })
    .refine((date) => date >= firstDate && date <= lastDate, `must lie between ${firstDate} and ${lastDate}`)
    .describe("A day in the site's zone, such as 2026-06-10."),
  text: z.string().trim().min(1, 'is required').max(textLength),
});
export type NewNote = z.output<typeof newNoteSchema>;

export const noteChangeSchema = newNoteSchema.partial();
export type NoteChange = z.output<typeof noteChangeSchema>;

export const noteSchema = z.object({
  id: z.uuid(),
  project_id: z.uuid(),
  ...newNoteSchema.shape,
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Note = z.output<typeof noteSchema>;

/** Latest date first. */
export const noteListSchema = z.object({ notes: z.array(noteSchema) });
export type NoteList = z.output<typeof noteListSchema>;
