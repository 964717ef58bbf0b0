import { Body, Controller, Header, HttpCode, Options, Post, Req, UseFilters } from '@nestjs/common';
import { ApiConsumes, ApiExcludeEndpoint, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { LIMITS } from '../../shared/limits';
import { CurrentSite, Public, WriteKey } from '../access/rules';
import { Answers } from '../http/answers';
import { clientAddress } from '../http/client-address';
import { Http } from '../http/route-options';
import type { Site } from '../sites/site';
import { IngestService } from './ingest.service';
import { RefusalFilter } from './refusal.filter';
import {
  batchAnswerSchema,
  batchSchema,
  beaconAnswerSchema,
  beaconSchema,
  type Batch,
  type BatchAnswer,
  type Beacon,
  type BeaconAnswer,
} from './schemas';

@ApiTags('Sending')
@Controller('api/v1')
@UseFilters(RefusalFilter)
export class IngestController {
  constructor(private readonly ingest: IngestService) {}

  /** `direct-beacons.ts` calls this. A guard, pipe or interceptor that is added here would not run. */
  @Post('collect')
  @Public()
  @Http({ maxBody: LIMITS.beaconBytes, anyOrigin: true })
  @ApiConsumes('application/json', 'text/plain')
  @Answers(202, 'Send one event from a browser', beaconAnswerSchema)
  collect(
    @Body({ schema: beaconSchema }) beacon: Beacon,
    @Req() request: FastifyRequest,
  ): Promise<BeaconAnswer> {
    return this.ingest.takeBeacon(beacon, {
      ip: clientAddress(request),
      agent: request.headers['user-agent'],
      optsOut: request.headers['sec-gpc'] === '1',
    });
  }

  @Options('collect')
  @Public()
  @Http({ anyOrigin: true })
  @Header('access-control-allow-methods', 'POST')
  @Header('access-control-allow-headers', 'content-type')
  @Header('access-control-max-age', '86400')
  @HttpCode(204)
  @ApiExcludeEndpoint()
  preflight(): void {}

  @Post('events')
  @WriteKey()
  @Http({ maxBody: LIMITS.batchBytes })
  @Answers(202, 'Send a batch of events from a server', batchAnswerSchema)
  events(@CurrentSite() site: Site, @Body({ schema: batchSchema }) batch: Batch): Promise<BatchAnswer> {
    return this.ingest.takeEvents(site, batch.events);
  }
}
