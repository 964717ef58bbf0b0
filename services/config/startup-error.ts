/** A failure that the person starting Footfall can fix. It is shown as one line, with no stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

/** The `code` of a Node or Postgres error. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Any error's message on one line. A refused connection to `localhost` has only a code. */
export function oneLine(error: unknown): string {
  const message = (error as { message?: string } | null)?.message || errorCode(error) || String(error);
  return message.replace(/\s+/g, ' ').trim();
}
