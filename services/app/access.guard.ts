import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import type { Access, Permission } from '../../shared/permissions';
import { KeyReads } from '../access/key-reads';
import { demand, projectNotFound } from '../access/refusals';
import { bearerOf, requireKey } from '../access/require-key';
import { RULE, type CheckedRequest, type Rule } from '../access/rules';
import { SessionCookie } from '../accounts/session-cookie';
import { ApiKeys } from '../api-keys/api-keys';
import { Problem } from '../http/problem';
import { LinkGate } from '../sharing/link-gate';
import { SitesRepository } from '../sites/sites.repository';
import { refuseSuspended } from '../sites/suspension';

const projectIdOf = (request: CheckedRequest): string =>
  (request.params as { projectId: string }).projectId.toLowerCase();

/** Enforces the rule of every route. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly cookie: SessionCookie,
    private readonly sites: SitesRepository,
    private readonly keys: ApiKeys,
    private readonly keyReads: KeyReads,
    private readonly links: LinkGate,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const rule = this.reflector.getAllAndOverride<Rule | undefined>(RULE, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (!rule) return false;
    const http = context.switchToHttp();
    await this.enforce(rule, http.getRequest(), http.getResponse());
    return true;
  }

  private async enforce(rule: Rule, request: CheckedRequest, reply: FastifyReply): Promise<void> {
    switch (rule.caller) {
      case 'public':
        return;
      case 'public-link':
        request.link = await this.links.admit(request, rule.evenLocked);
        return;
      case 'signed-in':
        request.user = await this.cookie.requireUser(request);
        return;
      case 'operator':
        request.user = await this.cookie.requireUser(request);
        if (!request.user.is_operator) throw new Problem(403, 'This is for operators.');
        return;
      case 'any-member':
        await this.admitMember(request);
        return;
      case 'owner':
        if ((await this.admitMember(request)).role !== 'owner')
          throw new Problem(403, 'Only the owner of this website may do that.');
        // A suspension does not keep an owner from deleting their data.
        if (request.method !== 'DELETE') refuseSuspended(request.site!, { withReason: true });
        return;
      case 'member':
        return this.admitHolder(request, rule.permission);
      case 'member-or-key':
        // A proxy's own Basic credentials may ride along with a session.
        if (bearerOf(request)) return this.admitReadKey(request, reply);
        return this.admitHolder(request, rule.permission);
      case 'write-key':
        request.site = (await requireKey(this.keys, request, 'write')).site;
        return;
      default:
        throw new Error(`Unknown rule ${JSON.stringify(rule satisfies never)}`);
    }
  }

  private async admitMember(request: CheckedRequest): Promise<Access> {
    request.user = await this.cookie.requireUser(request);
    const found = await this.sites.findForMember(projectIdOf(request), request.user.id);
    if (!found) throw projectNotFound();
    request.site = found.site;
    return (request.access = found.access);
  }

  private async admitHolder(request: CheckedRequest, permission: Permission): Promise<void> {
    demand(await this.admitMember(request), permission);
    refuseSuspended(request.site!, { withReason: true });
  }

  private async admitReadKey(request: CheckedRequest, reply: FastifyReply): Promise<void> {
    const { id, site } = await requireKey(this.keys, request, 'read');
    if (site.publicId !== projectIdOf(request)) throw projectNotFound();
    await this.keyReads.take(id, reply);
    request.site = site;
  }
}
