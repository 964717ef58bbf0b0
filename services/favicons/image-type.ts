const SIGNATURES = [
  ['image/png', '\x89PNG\r\n\x1a\n'],
  ['image/x-icon', '\0\0\x01\0'],
  ['image/gif', 'GIF8'],
  ['image/jpeg', '\xff\xd8\xff'],
] as const;

/** Read from the bytes, since many servers answer any path with a page, or mislabel their icons. */
export function imageTypeOf(bytes: Buffer): string | null {
  const start = bytes.toString('latin1', 0, 2048);
  const known = SIGNATURES.find(([, signature]) => start.startsWith(signature));
  if (known) return known[0];
  if (start.startsWith('RIFF') && start.startsWith('WEBP', 8)) return 'image/webp';
  const firstElement = /<([a-z][\w:-]*)/i.exec(start)?.[1];
  return firstElement === 'svg' ? 'image/svg+xml' : null;
}
