import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { AccountsModule } from '../accounts/accounts.module';
import { SessionCookie } from '../accounts/session-cookie';
import { Chores } from '../processes/chores';
import { leaveStreamsUnread } from './streamed-body';
import { UploadStore } from './upload-store';
import { UploadsController } from './uploads.controller';

const SWEEP_MS = 60_000;

@Module({
  imports: [AccountsModule],
  controllers: [UploadsController],
  providers: [UploadStore],
  exports: [UploadStore],
})
export class UploadsModule implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly cookie: SessionCookie,
    private readonly store: UploadStore,
    private readonly chores: Chores,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    // Guards run after the body is read. Nobody's upload is refused before that.
    fastify.addHook('onRequest', (request, _reply, done) => {
      if (!(request.routeOptions.config as { upload?: boolean }).upload) return done();
      this.cookie.requireUser(request).then(() => done(), done);
    });
    leaveStreamsUnread(fastify);
    this.chores.repeat('uploads', SWEEP_MS, () => this.store.sweep());
  }
}
