/** Which role serves which path. An API process serves them all. */
import type { FastifyInstance } from 'fastify';
import { Problem } from '../http/problem';
import type { Roles } from '../processes/roles';

const EVERY_ROLE = /^\/(health\/[^/]+|metrics)$/;
/** Also what a proxy sends to the ingest processes: see docs/scaling.md. */
export const INGEST_PATHS =
  /^\/(api\/v1\/(collect|events|payments|webhooks\/.+)|api\/(event|send|batch)|js\/.+)$/;

export function keepToRole(fastify: FastifyInstance, roles: Roles): void {
  if (roles.has('api')) return;
  const refusal = `This process runs as ${roles.list.join(' and ')}. Send the request to one with the role api.`;
  fastify.addHook('onRequest', (request, _reply, done) => {
    const path = request.routeOptions.url ?? '';
    const isServed = EVERY_ROLE.test(path) || (roles.has('ingest') && INGEST_PATHS.test(path));
    done(isServed ? undefined : new Problem(421, refusal));
  });
}
