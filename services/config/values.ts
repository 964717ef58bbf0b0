// Readers for single settings. Each returns the value, or throws a phrase that follows the setting's name.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { errorCode } from './startup-error';

/** Drops the spaces and quotes that env files and copying leave around a value. */
export function tidy(raw: string): string {
  const trimmed = raw.trim();
  const quoted = /^(["'`])(.*)\1$/s.exec(trimmed)?.[2] ?? /^[“‘](.*)[”’]$/s.exec(trimmed)?.[1];
  return quoted === undefined ? trimmed : tidy(quoted);
}

/** Quotes a value for a message, unless it could be a connection string put in the wrong setting. */
export const shown = (value: string): string =>
  /[@=]/.test(value) ? 'the value given' : JSON.stringify(value.slice(0, 200));

export function wholeNumber(value: string, min: number, max?: number): number {
  const number = /^(\d+|\d{1,3}([,_ ]\d{3})+)$/.test(value) ? Number(value.replace(/\D/g, '')) : NaN;
  if (number >= min && number <= (max ?? Number.MAX_SAFE_INTEGER)) return number;
  const range = max ? `from ${min} to ${max}` : `of ${min} or more`;
  throw new Error(`must be a whole number ${range}, not ${shown(value)}`);
}

export function onOrOff(value: string): boolean {
  if (/^(on|true|yes|1)$/i.test(value)) return true;
  if (/^(off|false|no|0)$/i.test(value)) return false;
  throw new Error(`must be "on" or "off", not ${shown(value)}`);
}

export const oneOf =
  <Choice extends string>(choices: readonly Choice[]) =>
  (value: string): Choice => {
    const choice = choices.find((each) => each === value.toLowerCase());
    if (choice) return choice;
    throw new Error(`must be one of ${choices.join(', ')}, not ${shown(value)}`);
  };

export function host(value: string): string {
  const bare = value.replace(/^\[(.*)\]$/, '$1').toLowerCase();
  if (isIP(bare) || (/^[\w.-]+$/.test(bare) && /[a-z]/.test(bare))) return bare;
  throw new Error(
    `must be an address such as 127.0.0.1 or 0.0.0.0, with no scheme or port, not ${shown(value)}`,
  );
}

export const hostList = (value: string): string[] =>
  value
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(tidy)
    .map(host);

export function mailbox(value: string): string {
  if (/^([^<>\p{C}]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/u.test(value)) return value;
  throw new Error('must look like stats@example.com or Footfall <stats@example.com>');
}

export function secretKey(value: string): string {
  if (value.length >= 32) return value;
  throw new Error('must have at least 32 characters. Make one with: openssl rand -hex 32');
}

/** An env file has no shell to expand `~`. */
export const path = (value: string, cwd: string): string =>
  resolve(
    cwd,
    value.replace(/^~(?=$|[/\\])/, () => homedir()),
  );

const MMDB_MARKER = Buffer.from('\xab\xcd\xefMaxMind.com', 'latin1');
const MMDB_MAX_METADATA_BYTES = 128 * 1024;

export function mmdbFile(file: string): string {
  const tail = Buffer.alloc(MMDB_MAX_METADATA_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    readSync(descriptor, tail, 0, tail.length, Math.max(0, fstatSync(descriptor).size - tail.length));
  } catch (error) {
    const fault = { ENOENT: 'does not exist', EISDIR: 'is a folder' }[errorCode(error) ?? ''];
    throw new Error(`names ${shown(file)}, which ${fault ?? 'cannot be read'}`, { cause: error });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  if (tail.includes(MMDB_MARKER)) return file;
  throw new Error(`names ${shown(file)}, which is not an .mmdb database. If it is an archive, unpack it`);
}

export function trustProxy(value: string): string[] | number | boolean {
  const text = value.toLowerCase();
  if (['true', 'yes', 'on', 'all', '*'].includes(text)) return true;
  if (['false', 'no', 'off', 'none', '0'].includes(text)) return false;
  if (/^\d{1,2}$/.test(text)) return Number(text);
  const entries = text.split(/[\s,;]+/).filter(Boolean);
  return entries.length ? entries.map(tidy).flatMap(proxyEntry) : false;
}

function proxyEntry(entry: string): string[] {
  if (entry === 'localhost') return ['loopback'];
  if (['loopback', 'linklocal', 'uniquelocal'].includes(entry)) return [entry];
  const [, address = '', bits] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  const family = isIP(address);
  if (!family || Number(bits ?? 0) > (family === 4 ? 32 : 128)) {
    throw new Error(
      `must list addresses, CIDR ranges, loopback, linklocal or uniquelocal, or be a number of hops, "all" or "none", not ${shown(entry)}`,
    );
  }
  // Fastify refuses a prefix of zero bits. Its two halves mean the same.
  if (Number(bits) === 0) return family === 4 ? ['0.0.0.0/1', '128.0.0.0/1'] : ['::/1', '8000::/1'];
  return [entry];
}
