import { Body, Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  sessionSchema,
  signInSchema,
  signUpSchema,
  type Credentials,
  type Session,
} from '../../shared/api/accounts';
import { Public } from '../access/rules';
import { Answers } from '../http/answers';
import { clientAddress } from '../http/client-address';
import { AuthService } from './auth.service';
import { SessionCookie } from './session-cookie';

@ApiTags('Accounts')
@Controller('api/v1/auth')
export class AuthController {
  constructor(
    private readonly auth: AuthService,
    private readonly cookie: SessionCookie,
  ) {}

  @Get('session')
  @Public()
  @Answers(200, 'Who is signed in', sessionSchema)
  async session(@Req() request: FastifyRequest): Promise<Session> {
    return { user: (await this.cookie.findUser(request)) ?? null };
  }

  @Post('sign-up')
  @Public()
  @Answers(201, 'Make an account and sign in', sessionSchema)
  signUp(
    @Body({ schema: signUpSchema }) body: Credentials,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    return this.enter('signUp', body, reply);
  }

  @Post('sign-in')
  @Public()
  @Answers(200, 'Sign in', sessionSchema)
  signIn(
    @Body({ schema: signInSchema }) body: Credentials,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    return this.enter('signIn', body, reply);
  }

  @Post('sign-out')
  @Public()
  @Answers(204, 'Sign out')
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    this.cookie.refuseForeignOrigin(reply.request);
    await this.cookie.close(reply);
  }

  private async enter(
    way: 'signUp' | 'signIn',
    credentials: Credentials,
    reply: FastifyReply,
  ): Promise<Session> {
    this.cookie.refuseForeignOrigin(reply.request);
    const user = await this.auth[way](credentials, clientAddress(reply.request));
    await this.cookie.open(user, reply);
    return { user };
  }
}
