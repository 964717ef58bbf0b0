import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { User } from '../../shared/api/accounts';
import {
  newTeamInvitationSchema,
  resendSchema,
  sentInvitationSchema,
  teamSchema,
  type NewTeamInvitation,
  type Resend,
  type SentInvitation,
  type Team,
} from '../../shared/api/teams';
import { can, type Permission } from '../../shared/permissions';
import { lacking } from '../access/refusals';
import { CurrentUser, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { refuseSuspended } from '../sites/suspension';
import { InvitationsService } from './invitations.service';
import { MembersService } from './members.service';

@ApiTags('Teams')
@Controller('api/v1/team')
export class TeamController {
  constructor(
    private readonly sites: SitesRepository,
    private readonly members: MembersService,
    private readonly invitations: InvitationsService,
  ) {}

  @Get()
  @SignedIn()
  @Answers(200, 'The members and invitations of every site whose team you may view', teamSchema)
  async team(@CurrentUser() user: User): Promise<Team> {
    const sites = await this.sitesWith(user, 'view_team');
    const [members, invitations] = await Promise.all([
      this.members.list(sites),
      this.invitations.list(sites),
    ]);
    return { members, invitations };
  }

  @Post('invitations')
  @SignedIn()
  @Answers(201, 'Invite someone to several sites, with one mail and one link', sentInvitationSchema)
  async invite(
    @CurrentUser() user: User,
    @Body({ schema: newTeamInvitationSchema }) invitation: NewTeamInvitation,
  ): Promise<SentInvitation> {
    const wanted = new Set(invitation.project_ids);
    const sites = (await this.sitesWith(user, 'invite_members')).filter((site) => wanted.has(site.publicId));
    if (sites.length < wanted.size) throw lacking('invite_members');
    for (const site of sites) refuseSuspended(site, { withReason: true });
    return this.invitations.invite(user, sites, invitation);
  }

  @Post('invitations/resend')
  @SignedIn()
  @Answers(200, "Send one person's invitations again, under one new link", sentInvitationSchema)
  async resend(
    @CurrentUser() user: User,
    @Body({ schema: resendSchema }) body: Resend,
  ): Promise<SentInvitation> {
    const sites = (await this.sitesWith(user, 'invite_members')).filter((site) => !site.suspension);
    return this.invitations.resend(user, sites, body.invitation_ids);
  }

  private async sitesWith(user: User, permission: Permission): Promise<Site[]> {
    const all = await this.sites.listForMember(user.id);
    return all.filter(({ access }) => can(access, permission)).map(({ site }) => site);
  }
}
