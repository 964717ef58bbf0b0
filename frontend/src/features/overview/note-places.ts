import { DateTime } from 'luxon';
import type { Note } from '../../../../shared/api/notes';
import type { Bucket } from './buckets';

export const noteDay = ({ date }: Note): string =>
  DateTime.fromISO(date, { zone: 'utc', locale: 'en-US' }).toFormat('MMM d, yyyy');

/** The notes of each bucket, by its index. A note stands at the first bucket that touches its day. */
export function placeNotes(notes: Note[], buckets: Bucket[], zone: string): Map<number, Note[]> {
  const places = new Map<number, Note[]>();
  for (const note of notes.toReversed()) {
    const noon = DateTime.fromISO(`${note.date}T12:00`, { zone });
    const [start, end] = [+noon.startOf('day'), +noon.endOf('day')];
    const index = buckets.findIndex(({ from, to }) => to > start && from <= end);
    if (index >= 0) places.set(index, [...(places.get(index) ?? []), note]);
  }
  return places;
}
