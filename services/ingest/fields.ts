/** The kinds of field that events and payments share. Each reads the forms that senders really produce. */
import { isIP } from 'node:net';
import { z } from 'zod';
import { LIMITS } from '../../shared/limits';
import { cutTo } from '../database/storable';
import { isCurrency } from '../money/money';
import { parseInstant } from '../time/instant';
import { MINUTE } from '../time/span';

/** Absent, `null` and empty text all mean "not given". */
export const optional = <Output>(schema: z.ZodType<Output>): z.ZodOptional<z.ZodType<Output | undefined>> =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();

/** Many shops number their orders, and 1001 is the same order as "1001". */
export const id = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z.string().min(1).max(LIMITS.idLength),
);

/** Descriptive text is cut short: it is not worth losing the event for. */
export const text = (length: number): z.ZodType<string> =>
  z.preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z.string().transform((value) => cutTo(length, value)),
  );

/** Servers often pass on X-Forwarded-For as it is: a list with the visitor first, perhaps with a port, or "unknown". */
export const address = z
  .string()
  .transform((list) =>
    /^[\d.]+$/.test(list)
      ? list
      : list
          .split(',', 1)[0]!
          .trim()
          .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$|^unknown$/i, '$1$2'),
  )
  .refine((ip) => ip === '' || isIP(ip), 'must be an IPv4 or IPv6 address');

/** A browser's measurement, brought into range. */
export const measure = (most: number): z.ZodType<number> =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.number().transform((value) => Math.min(Math.max(Math.round(value), 0), most)),
  );

export const amount = z
  .number({
    error: ({ input }) => (typeof input === 'string' ? 'must be a number, not a string' : undefined),
  })
  .min(-LIMITS.amount)
  .max(LIMITS.amount);

export const currency = z
  .string()
  .trim()
  .toUpperCase()
  .refine(isCurrency, 'must be an ISO 4217 code, such as USD');

const EARLIEST = Date.UTC(2000, 0);
const TIME_FORMAT = 'must be RFC 3339 with an offset, such as 2026-06-10T12:00:00Z, or Unix time';

// In the allowed years, seconds and milliseconds cannot be mistaken for each other.
const fromUnix = (value: number): number => Math.round(value < EARLIEST / 10 ? value * 1000 : value);

export const timestamp = z
  .union([z.string(), z.number()], TIME_FORMAT)
  .transform((value, context) => {
    const at =
      typeof value === 'number' || /^\d{9,}(\.\d+)?$/.test(value)
        ? fromUnix(Number(value))
        : parseInstant(value);
    if (at !== null && at >= EARLIEST && at <= Date.now() + 5 * MINUTE) return at;
    context.addIssue(at === null ? TIME_FORMAT : 'must lie between the year 2000 and five minutes from now');
    return z.NEVER;
  })
  .describe(
    'RFC 3339, or Unix seconds or milliseconds. From the year 2000 to five minutes ahead. Now by default.',
  );
