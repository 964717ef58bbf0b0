import { Module } from '@nestjs/common';
import { INTERNET } from './network';
import { OutboundClient } from './outbound-client';

@Module({
  providers: [{ provide: OutboundClient, useFactory: () => new OutboundClient(INTERNET) }],
  exports: [OutboundClient],
})
export class OutboundModule {}
