/** Routes whose body is a user's file. */
import { applyDecorators, Injectable, Module, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import { FILE_LIMITS } from '../../shared/files';
import { AccountsModule } from '../accounts/accounts.module';
import { SessionCookie } from '../accounts/session-cookie';
import { FileError } from '../files/file-error';
import { Problem } from '../http/problem';
import { Http } from '../http/route-options';
import { Repeater } from '../time/repeater';
import { leaveStreamsUnread } from './streamed-body';
import { UploadStore } from './upload-store';
import { UploadsController } from './uploads.controller';

const SWEEP_MS = 60_000;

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

/** Guards run after the body is read. Nobody's upload is refused before that. */
@Injectable()
class UploadGate implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly cookie: SessionCookie,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, _reply, done) => {
      if (!(request.routeOptions.config as { upload?: boolean }).upload) return done();
      this.cookie.requireUser(request).then(() => done(), done);
    });
  }
}

@Module({
  imports: [AccountsModule],
  controllers: [UploadsController],
  providers: [UploadGate, UploadStore],
  exports: [UploadStore],
})
export class UploadsModule implements OnModuleInit, OnModuleDestroy {
  private readonly sweeper = new Repeater('uploads', SWEEP_MS, () => this.store.sweep());

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly store: UploadStore,
  ) {}

  onModuleInit(): void {
    leaveStreamsUnread(this.host.httpAdapter.getInstance<FastifyInstance>());
    this.sweeper.start();
  }

  onModuleDestroy(): void {
    this.sweeper.stop();
  }
}
