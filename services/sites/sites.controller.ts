import { Body, Controller, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { User } from '../../shared/api/accounts';
import {
  createdApiKeySchema,
  newApiKeySchema,
  newProjectSchema,
  projectChangeSchema,
  projectListSchema,
  projectSchema,
  type CreatedApiKey,
  type NewApiKey,
  type NewProject,
  type Project,
  type ProjectChange,
  type ProjectList,
} from '../../shared/api/projects';
import { CurrentSite, CurrentUser, Member, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import { ApiKeys } from './api-keys';
import type { Site } from './site';
import { SitesRepository } from './sites.repository';
import { SitesService } from './sites.service';

@ApiTags('Sites')
@Controller('api/v1/projects')
export class SitesController {
  constructor(
    private readonly sites: SitesService,
    private readonly repository: SitesRepository,
    private readonly keys: ApiKeys,
  ) {}

  @Get()
  @SignedIn()
  @Answers(200, 'Your sites, newest first', projectListSchema)
  async list(@CurrentUser() user: User): Promise<ProjectList> {
    return {
      projects: (await this.repository.listForMember(user.id)).map((site) => this.sites.present(site)),
    };
  }

  @Post()
  @SignedIn()
  @Answers(201, 'Add a site', projectSchema)
  async create(
    @CurrentUser() user: User,
    @Body({ schema: newProjectSchema }) body: NewProject,
  ): Promise<Project> {
    return this.sites.present(await this.sites.create(user.id, body));
  }

  @Get(':projectId')
  @Member()
  @Answers(200, 'A site', projectSchema)
  get(@CurrentSite() site: Site): Project {
    return this.sites.present(site);
  }

  @Patch(':projectId')
  @Member()
  @Answers(200, 'Change a site', projectSchema)
  async change(
    @CurrentSite() site: Site,
    @Body({ schema: projectChangeSchema }) body: ProjectChange,
  ): Promise<Project> {
    return this.sites.present(await this.sites.change(site, body));
  }

  @Post(':projectId/api-keys')
  @Member()
  @Answers(201, 'Make an API key', createdApiKeySchema)
  createKey(
    @CurrentSite() site: Site,
    @Body({ schema: newApiKeySchema }) body: NewApiKey,
  ): Promise<CreatedApiKey> {
    return this.keys.create(site, body);
  }
}
