/** Checks input against its schema, and words each fault as "field message". */
import { Injectable, type ArgumentMetadata, type PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { Problem } from './problem';

const MOST_ERRORS = 10;
const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};
const UNITS: Record<string, string> = { string: 'character', array: 'item' };

function bound(words: string, limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  return unit ? `must have ${words} ${limit} ${unit}${limit === 1 ? '' : 's'}` : `must be ${words} ${limit}`;
}

z.config({
  customError(issue) {
    switch (issue.code) {
      case 'invalid_type':
        return issue.input === undefined
          ? 'is required'
          : `must be ${TYPES[issue.expected] ?? issue.expected}`;
      case 'too_big':
        return bound('at most', issue.maximum, issue.origin);
      case 'too_small':
        return bound(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
      case 'invalid_value':
        return `must be one of ${issue.values.join(', ')}`;
      case 'invalid_format':
        return `must be a valid ${issue.format}`;
      case 'unrecognized_keys':
        return `has fields that cannot be set: ${issue.keys.join(', ')}`;
      default:
        return 'is not valid';
    }
  },
});

/** `whole` names the value itself, for faults that lie in no field of it. */
export const problemOf = (error: z.ZodError, whole: string): Problem =>
  Problem.fields(
    error.issues
      .slice(0, MOST_ERRORS)
      .map(({ path, message }) => ({ field: path.join('.') || whole, message })),
  );

export function validated<Output>(schema: z.ZodType<Output>, value: unknown, whole: string): Output {
  const result = schema.safeParse(value);
  if (!result.success) throw problemOf(result.error, whole);
  return result.data;
}

/** Validates every parameter that is declared with `{ schema }`. The same schemas make the OpenAPI document. */
@Injectable()
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, data, type }: ArgumentMetadata): unknown {
    return schema instanceof z.ZodType ? validated(schema, value, data ?? type) : value;
  }
}
