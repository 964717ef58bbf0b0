/** A visit has no stored id. Its visitor's number and its start name it. */

export const sessionId = (visitor: number, startedAt: number): string =>
  `${visitor.toString(36)}-${startedAt.toString(36)}`;

export function parseSessionId(text: string): { visitor: number; startedAt: number } | null {
  const [, number, start] = /^([\da-z]{1,6})-([\da-z]{8,9})$/i.exec(text) ?? [];
  const visitor = Number.parseInt(number ?? '', 36);
  return visitor < 2 ** 31 ? { visitor, startedAt: Number.parseInt(start!, 36) } : null;
}
