import type { ProblemBody } from '../../shared/api/problem';

type FieldErrors = NonNullable<ProblemBody['errors']>;

/** An error meant for the caller. Its message is the `detail` of the answer. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly extra: { errors?: FieldErrors; retryAfterSeconds?: number } = {},
  ) {
    super(detail);
  }

  static field(field: string, message: string, status = 400): Problem {
    return Problem.fields([{ field, message }], status);
  }

  static fields(errors: FieldErrors, status = 400): Problem {
    return new Problem(status, errors.map(({ field, message }) => `${field} ${message}.`).join(' '), {
      errors,
    });
  }

  static unavailable(detail: string): Problem {
    return new Problem(503, detail, { retryAfterSeconds: 5 });
  }
}
