/** Postgres cannot store NUL or half a surrogate pair. Both become U+FFFD. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '\ufffd');

/** At most `length` characters, and no half of a pair at the end. */
export const cutTo = (length: number, text: string): string =>
  text.length > length ? text.slice(0, length).toWellFormed() : text;
