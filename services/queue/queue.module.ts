import { Module } from '@nestjs/common';
import { Config } from '../config/config';
import { Secrets } from '../database/secrets';
import { chooseBackend } from './backend';
import { Queues } from './queues';

async function connect(config: Config, secrets: Secrets): Promise<Queues> {
  const installation = (await secrets.get('installation')).toString('hex', 0, 6);
  return Queues.connect(chooseBackend(config, installation));
}

@Module({
  providers: [{ provide: Queues, useFactory: connect, inject: [Config, Secrets] }],
  exports: [Queues],
})
export class QueueModule {}
