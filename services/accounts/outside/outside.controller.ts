import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { PROVIDER_IDS, type Refusal } from '../../../shared/account-rules';
import {
  outsideAddressSchema,
  outsideStartSchema,
  type OutsideAddress,
  type OutsideStart,
} from '../../../shared/api/accounts';
import { Public } from '../../access/rules';
import { Answers } from '../../http/answers';
import { Problem } from '../../http/problem';
import { AccountSuspended } from '../../sites/suspension';
import { SessionCookie } from '../session-cookie';
import { Refused } from '../sign-up.service';
import { OutsideSignIn } from './outside-sign-in';

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refused) return error.reason;
  if (error instanceof AccountSuspended) return 'suspended';
  if (error instanceof Problem && error.status === 429) return 'too-many';
  throw error;
}

@ApiTags('Accounts')
@ApiParam({ name: 'provider', enum: PROVIDER_IDS })
@Controller('api/v1/auth/outside/:provider')
@Public()
export class OutsideController {
  constructor(
    private readonly outside: OutsideSignIn,
    private readonly cookie: SessionCookie,
  ) {}

  @Post()
  @Answers(200, 'Begin to sign in with a provider', outsideAddressSchema)
  async begin(
    @Param('provider') provider: string,
    @Body({ schema: outsideStartSchema }) body: OutsideStart,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<OutsideAddress> {
    this.cookie.refuseForeignOrigin(reply.request);
    return { url: await this.outside.begin(provider, body.invitation_token, reply) };
  }

  /** Always leads to `/auth`. The browser remembers where to go from there, so no link can choose that. */
  @Get('callback')
  @Answers(303, 'Where a provider sends people back')
  async finish(
    @Param('provider') provider: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    let outcome: string;
    try {
      const { two_factor_token: token } = await this.outside.finish(provider, reply);
      outcome = token ? `second-step=${token}` : 'signed-in';
    } catch (error) {
      outcome = `refused=${refusalOf(error)}`;
    }
    reply.header('location', `/auth#${outcome}`);
  }
}
