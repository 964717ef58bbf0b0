import { Body, Controller, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { User } from '../../shared/api/accounts';
import {
  newProjectSchema,
  projectChangeSchema,
  projectListSchema,
  projectSchema,
  type NewProject,
  type Project,
  type ProjectChange,
  type ProjectList,
} from '../../shared/api/projects';
import { accessOf, type Access } from '../../shared/permissions';
import { AnyMember, CurrentAccess, CurrentSite, CurrentUser, Member, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { SitesService } from './sites.service';

@ApiTags('Sites')
@Controller('api/v1/projects')
export class SitesController {
  constructor(
    private readonly sites: SitesService,
    private readonly repository: SitesRepository,
  ) {}

  @Get()
  @SignedIn()
  @Answers(200, 'Your sites, newest first', projectListSchema)
  async list(@CurrentUser() user: User): Promise<ProjectList> {
    return {
      projects: (await this.repository.listForMember(user.id)).map(({ site, access }) =>
        this.sites.present(site, access),
      ),
    };
  }

  @Post()
  @SignedIn()
  @Answers(201, 'Add a site', projectSchema)
  async create(
    @CurrentUser() user: User,
    @Body({ schema: newProjectSchema }) body: NewProject,
  ): Promise<Project> {
    return this.sites.present(await this.sites.create(user.id, body), accessOf('owner', null));
  }

  @Get(':projectId')
  @AnyMember()
  @Answers(200, 'A site', projectSchema)
  get(@CurrentSite() site: Site, @CurrentAccess() access: Access): Project {
    return this.sites.present(site, access);
  }

  @Patch(':projectId')
  @Member('manage_settings')
  @Answers(200, 'Change a site', projectSchema)
  async change(
    @CurrentSite() site: Site,
    @CurrentAccess() access: Access,
    @CurrentUser() user: User,
    @Body({ schema: projectChangeSchema }) body: ProjectChange,
  ): Promise<Project> {
    return this.sites.present(await this.sites.change(site, body, user), access);
  }
}
