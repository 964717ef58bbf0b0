/** The kinds of column in an archive's Parquet files, and what a value of each may be. */
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { parseJson } from '../../http/json';
import { DAY, END_OF_TIME } from '../../time/span';

export type Kind = 'text' | 'integer' | 'real' | 'boolean' | 'instant' | 'date';

export interface Column<Value = unknown> {
  kind: Kind;
  schema: z.ZodType<Value>;
  /** SQL for its value in Postgres, where that is not the column of the same name. */
  from?: string;
}

export type Columns = Record<string, Column>;
export type RowOf<Of extends Columns> = { [Name in keyof Of]: z.output<Of[Name]['schema']> };

/** Postgres spells out a property such as 1e300, so 10 KB as sent can be this much as stored. */
export const LONGEST_TEXT = 1_000_000;

export const text = (most: number): Column<string> => ({
  kind: 'text',
  schema: z
    .string()
    .max(most)
    .refine((value) => !value.includes('\0'), 'must hold no NUL character'),
});

export const checked = <Value extends string>(schema: z.ZodType<Value>): Column<Value> => ({
  kind: 'text',
  schema,
});

/** JSON as text, which stays as it is. */
export function json(shape: z.ZodType): Column<string> {
  const fits = (value: string): boolean => {
    try {
      const isStorable =
        !/\\u(0000|d[89a-f])/i.test(value) || isDeepStrictEqual(JSON.parse(value), parseJson(value, ''));
      return isStorable && shape.safeParse(JSON.parse(value)).success;
    } catch {
      return false;
    }
  };
  return checked(z.string().max(LONGEST_TEXT).refine(fits, 'must be JSON of the documented shape'));
}

export const integer = (least: number, most: number): Column<number> => ({
  kind: 'integer',
  schema: z.number().min(least).max(most).refine(Number.isInteger, 'must be a whole number'),
});
export const real: Column<number> = { kind: 'real', schema: z.number() };
export const boolean: Column<boolean> = { kind: 'boolean', schema: z.boolean() };
export const date: Column<string> = {
  kind: 'date',
  schema: z.iso.date().regex(/^(19|2\d)\d\d/, 'must be a date after 1900'),
};
/** As text, so that no digit is lost. A spreadsheet's 5.551115123125783e-17 has many. */
export const decimal = checked(z.string().regex(/^-?\d{1,30}(\.\d{1,200})?$/, 'must be a decimal number'));
export const uuid = checked(z.guid());

/** Milliseconds. */
export const instant: Column<number> = {
  kind: 'instant',
  schema: z.number().min(Date.UTC(1000, 0)).max(END_OF_TIME),
};

/** Each month of the log is a table. The day of grace allows for clocks that differ. */
export const logInstant: Column<number> = {
  kind: 'instant',
  schema: z
    .number()
    .refine(
      (at) => at >= Date.UTC(2000, 0) && at <= Date.now() + DAY,
      'must lie between the year 2000 and now',
    ),
};

export const orNull = <Value>(column: Column<Value>): Column<Value | null> => ({
  ...column,
  schema: column.schema.nullable(),
});

export const from = <Value>(sql: string, column: Column<Value>): Column<Value> => ({ ...column, from: sql });
