import { Module } from '@nestjs/common';
import { SitesModule } from '../sites/sites.module';
import { DemoController } from './demo.controller';

@Module({ imports: [SitesModule], controllers: [DemoController] })
export class DemoModule {}
