import { Module } from '@nestjs/common';
import { LiveController } from './live.controller';
import { LiveRepository } from './live.repository';

@Module({ controllers: [LiveController], providers: [LiveRepository] })
export class LiveModule {}
