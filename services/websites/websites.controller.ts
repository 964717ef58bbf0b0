import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { User } from '../../shared/api/accounts';
import { websiteListSchema, type WebsiteList } from '../../shared/api/websites';
import { can } from '../../shared/permissions';
import { CurrentUser, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import { SitesRepository } from '../sites/sites.repository';
import { Activities } from './activities';
import { SitesService } from './sites.service';

@ApiTags('Sites')
@Controller('api/v1/websites')
export class WebsitesController {
  constructor(
    private readonly repository: SitesRepository,
    private readonly sites: SitesService,
    private readonly activities: Activities,
  ) {}

  @Get()
  @SignedIn()
  @Answers(200, 'Your sites, newest first, with their recent visitors', websiteListSchema)
  async list(@CurrentUser() user: User): Promise<WebsiteList> {
    const all = await this.repository.listForMember(user.id);
    const visible = all.filter(({ site, access }) => !site.suspension && can(access, 'view_analytics'));
    const activities = await this.activities.of(visible.map(({ site }) => site));
    return {
      websites: all.map(({ site, access }) => ({
        ...this.sites.present(site, access),
        activity: activities.get(site) ?? null,
      })),
    };
  }
}
