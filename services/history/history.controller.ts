import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { historySchema, type History } from '../../shared/api/history';
import { CurrentLink, CurrentSite, LinkHolder, MemberOrKey } from '../access/rules';
import { Database } from '../database/database';
import { Answers } from '../http/answers';
import type { PublicLink } from '../sharing/public-link';
import type { Site } from '../sites/site';
import { allTimeFrom } from './all-time';

@Controller('api/v1')
export class HistoryController {
  constructor(private readonly database: Database) {}

  @Get('projects/:projectId/stats/history')
  @ApiTags('Reports')
  @MemberOrKey()
  @Answers(200, 'Where All time begins', historySchema)
  async ofSite(@CurrentSite() site: Site): Promise<History> {
    return { all_time_from: await allTimeFrom(this.database, site) };
  }

  @Get('public/:token/stats/history')
  @ApiTags('Public dashboard')
  @LinkHolder()
  @Answers(200, 'Where All time begins, for the shared figures', historySchema)
  async ofLink(@CurrentLink() { site, showsRevenue }: PublicLink): Promise<History> {
    return { all_time_from: await allTimeFrom(this.database, site, { withRevenue: showsRevenue }) };
  }
}
