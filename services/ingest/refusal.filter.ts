import { Catch, Injectable, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { CheckedRequest } from '../access/rules';
import { clientAddress } from '../http/client-address';
import { Problem } from '../http/problem';
import { sendProblem } from '../http/problem.filter';
import { addressKey } from '../http/throttle';
import { Windows } from '../http/windows';
import type { Site } from '../sites/site';
import { SiteCache } from '../sites/site-cache';
import { Refusals } from './refusals';

const LOOKUPS_A_MINUTE = 60;

/** Notes a refusal under the site that the request's key or body names. It costs an accepted request nothing. */
@Injectable()
@Catch(Problem)
export class RefusalFilter implements ExceptionFilter<Problem> {
  /** A refused request may be past every other limit, and an unknown id is never cached. For each process. */
  private readonly lookups = new Windows(60);

  constructor(
    private readonly sites: SiteCache,
    private readonly refusals: Refusals,
  ) {}

  catch(problem: Problem, host: ArgumentsHost): Promise<void> {
    const http = host.switchToHttp();
    return this.refuse(problem, http.getRequest(), http.getResponse());
  }

  async refuse(problem: Problem, request: CheckedRequest, reply: FastifyReply): Promise<void> {
    const site = request.site ?? (await this.namedSite(request).catch(() => undefined));
    if (site) this.refusals.noteProblem(site, problem);
    sendProblem(problem, request, reply);
  }

  private async namedSite(request: CheckedRequest): Promise<Site | undefined> {
    const named = (request.body as { website_id?: unknown } | null | undefined)?.website_id;
    if (typeof named !== 'string') return undefined;
    const id = named.trim().toLowerCase();
    const known = this.sites.peek(id);
    if (known) return known;
    const { used } = this.lookups.add(addressKey(clientAddress(request)), 1);
    return used <= LOOKUPS_A_MINUTE ? this.sites.find(id) : undefined;
  }
}
