import { Module } from '@nestjs/common';
import { OutboundModule } from '../outbound/outbound.module';
import { Favicons } from './favicons';
import { FaviconsController } from './favicons.controller';

@Module({ imports: [OutboundModule], controllers: [FaviconsController], providers: [Favicons] })
export class FaviconsModule {}
