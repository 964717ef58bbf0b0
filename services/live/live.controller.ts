import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { livePagesSchema, type LivePages } from '../../shared/api/live';
import { LIMITS } from '../../shared/limits';
import { CurrentSite, MemberOrKey } from '../access/rules';
import { Answers } from '../http/answers';
import type { Site } from '../sites/site';
import { liveWindow } from './live-window';
import { LiveRepository } from './live.repository';

const pagesParams = z.object({ limit: z.coerce.number().int().min(1).max(LIMITS.breakdownRows).default(10) });

@ApiTags('Reports')
@Controller('api/v1/projects/:projectId/stats/live')
export class LiveController {
  constructor(private readonly live: LiveRepository) {}

  @Get('pages')
  @MemberOrKey()
  @Answers(200, 'The pages that live visitors are on', livePagesSchema)
  pages(
    @CurrentSite() site: Site,
    @Query({ schema: pagesParams }) { limit }: z.output<typeof pagesParams>,
  ): Promise<LivePages> {
    return this.live.pages(site, liveWindow(), limit);
  }
}
