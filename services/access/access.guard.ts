import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { LIMITS } from '../../shared/limits';
import { SessionCookie } from '../accounts/session-cookie';
import { Problem } from '../http/problem';
import { Throttle } from '../http/throttle';
import { ApiKeys } from '../sites/api-keys';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { bearerOf, requireKey } from './require-key';
import { RULE, type CheckedRequest, type Rule } from './rules';

// The same for a site that does not exist and one that is another's.
const notFound = (): Problem => new Problem(404, 'Project not found');
const projectIdOf = (request: CheckedRequest): string =>
  (request.params as { projectId: string }).projectId.toLowerCase();

/** Enforces the rule of every route. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly keyReads = [
    new Throttle(
      LIMITS.keyReadsPerMinute,
      60,
      `An API key may read ${LIMITS.keyReadsPerMinute} times a minute.`,
    ),
    new Throttle(LIMITS.keyReadsPerDay, 86_400, `An API key may read ${LIMITS.keyReadsPerDay} times a day.`),
  ];

  constructor(
    private readonly reflector: Reflector,
    private readonly cookie: SessionCookie,
    private readonly sites: SitesRepository,
    private readonly keys: ApiKeys,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<CheckedRequest>();
    switch (
      this.reflector.getAllAndOverride<Rule | undefined>(RULE, [context.getHandler(), context.getClass()])
    ) {
      case 'public':
        return true;
      case 'signed-in':
        request.user = await this.cookie.requireUser(request);
        return true;
      case 'member':
        request.site = await this.membersSite(request);
        return true;
      case 'member-or-key':
        // A proxy's own Basic credentials may ride along with a session.
        request.site = await (bearerOf(request) ? this.readersSite(request) : this.membersSite(request));
        return true;
      case 'write-key':
        request.site = (await requireKey(this.keys, request, 'write')).site;
        return true;
      case undefined:
        return false;
    }
  }

  private async membersSite(request: CheckedRequest): Promise<Site> {
    request.user = await this.cookie.requireUser(request);
    const site = await this.sites.findForMember(projectIdOf(request), request.user.id);
    if (!site) throw notFound();
    return site;
  }

  private async readersSite(request: CheckedRequest): Promise<Site> {
    const { id, site } = await requireKey(this.keys, request, 'read');
    if (site.publicId !== projectIdOf(request)) throw notFound();
    for (const throttle of this.keyReads) await throttle.take(id);
    return site;
  }
}
