/** Makes visitors' text fit to show and to store. */
import { domainToUnicode } from 'node:url';

/** Trims, replaces what Postgres cannot store, and gives `null` for nothing. */
export const cleanText = (text: string): string | null =>
  text.trim().replaceAll('\0', '\ufffd').toWellFormed() || null;

/** A URL's host in ASCII, without the closing dot of a fully qualified name. */
export function hostOf(url: URL): string {
  const host = url.hostname;
  return host.length > 1 && host.endsWith('.') ? host.slice(0, -1) : host;
}

export const unicodeHost = (host: string): string =>
  host.includes('xn--') ? domainToUnicode(host) || host : host;
