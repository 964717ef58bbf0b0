/** Who may call a route. A route that declares no rule is closed to all. */
import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { ApiBearerAuth, ApiCookieAuth, ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { User } from '../../shared/api/accounts';
import type { Site } from '../sites/site';

export type Rule = 'public' | 'signed-in' | 'member' | 'member-or-key' | 'write-key';
export const RULE = Symbol('access rule');

/** A request, with what the guard found out about its caller. */
export type CheckedRequest = FastifyRequest & { user?: User; site?: Site };

const rule = (name: Rule, ...docs: (ClassDecorator | MethodDecorator)[]): MethodDecorator & ClassDecorator =>
  applyDecorators(SetMetadata(RULE, name), ...docs);
const projectId = ApiParam({ name: 'projectId', type: String, format: 'uuid' });

export const Public = (): MethodDecorator & ClassDecorator => rule('public');
export const SignedIn = (): MethodDecorator & ClassDecorator => rule('signed-in', ApiCookieAuth());
/** A member of the site that `:projectId` names. */
export const Member = (): MethodDecorator & ClassDecorator => rule('member', ApiCookieAuth(), projectId);
/** A member, or a key of that site with the `read` scope. */
export const MemberOrKey = (): MethodDecorator & ClassDecorator =>
  rule('member-or-key', ApiCookieAuth(), ApiBearerAuth(), projectId);
/** A key with the `write` scope. The key names the site. */
export const WriteKey = (): MethodDecorator & ClassDecorator => rule('write-key', ApiBearerAuth());

const requestOf = (context: ExecutionContext): CheckedRequest => context.switchToHttp().getRequest();
export const CurrentUser = createParamDecorator((_: unknown, context) => requestOf(context).user);
export const CurrentSite = createParamDecorator((_: unknown, context) => requestOf(context).site);
