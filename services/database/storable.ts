/** Postgres cannot store NUL or half a surrogate pair. Both become U+FFFD. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '\ufffd');
