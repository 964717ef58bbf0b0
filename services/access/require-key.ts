import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { KeyScope } from '../../shared/api/api-keys';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../http/problem';
import type { HttpOptions } from '../http/route-options';
import type { ApiKeys, KeyGrant } from '../api-keys/api-keys';
import { refuseSuspended } from '../sites/suspension';

export const bearerOf = (request: FastifyRequest): string | undefined =>
  /^bearer\s+(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];

export async function requireKey(
  keys: ApiKeys,
  request: FastifyRequest,
  scope: KeyScope,
  key = bearerOf(request),
): Promise<KeyGrant> {
  if (!key) throw new Problem(401, "Send the site's API key in the header `Authorization: Bearer KEY`.");
  const grant = await keys.find(key);
  if (!grant) throw new Problem(401, 'The API key is not valid.');
  if (!grant.scopes.includes(scope)) throw new Problem(403, `The API key lacks the ${scope} scope.`);
  refuseSuspended(grant.site, { withReason: true });
  // The site's servers go on sending with it, but its maker may hold a copy.
  if (scope === 'read' && grant.isMakerSuspended)
    throw new Problem(403, 'The account that made this API key is suspended. Make a new key to read with.');
  return grant;
}

/** Guards run after the body is parsed. A route that takes a large one checks its key before reading it. */
export function requireKeyForLargeBodies(fastify: FastifyInstance, keys: ApiKeys): void {
  fastify.addHook('onRoute', (route) => {
    if ((route.bodyLimit ?? 0) <= LIMITS.bodyBytes || (route.config as HttpOptions | undefined)?.upload)
      return;
    route.onRequest = async (request) => void (await requireKey(keys, request, 'write'));
  });
}
