/** Routes whose body is a user's file. */
import { applyDecorators } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import { FILE_LIMITS } from '../../shared/files';
import { FileError } from '../files/file-error';
import { Problem } from '../http/problem';
import { Http } from '../http/route-options';

export const Upload = (): MethodDecorator =>
  applyDecorators(
    Http({ maxBody: FILE_LIMITS.bytes, upload: true }),
    ApiConsumes('application/octet-stream'),
    ApiBody({ schema: { type: 'string', format: 'binary' } }),
  );

/** Turns a file's fault into a 400 whose field is `file`, or the option that would settle it. */
export async function readUpload<Result>(
  body: unknown,
  read: (file: Buffer) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(Buffer.isBuffer(body) ? body : Buffer.alloc(0));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    throw new Problem(400, error.message, { errors: [{ field: error.option, message: error.message }] });
  }
}
