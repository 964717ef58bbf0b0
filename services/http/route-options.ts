/** Options that act before a request reaches Nest. */
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parseJson } from './json';

export interface HttpOptions {
  /** The largest body, in bytes. */
  maxBody?: number;
  /** Pages of any origin may read the answers, errors too. */
  anyOrigin?: boolean;
  /** `@Body()` is the bytes as they came, for a route that checks a signature. */
  rawBody?: boolean;
  /** The body is a file from a signed-in user. It stays bytes, and needs no API key. */
  upload?: boolean;
}

export const Http = (options: HttpOptions): MethodDecorator => RouteConfig(options);

function contentOf(request: FastifyRequest, body: Buffer): unknown {
  const { rawBody, upload } = request.routeOptions.config as HttpOptions;
  if (rawBody || upload) return body;
  return body.length === 0 ? undefined : parseJson(body.toString(), 'body');
}

export function applyRouteOptions(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = (route.config as HttpOptions | undefined)?.maxBody ?? route.bodyLimit;
  });

  // Every other body is JSON, whatever its label: beacons come as text/plain, and curl's default is a form.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request, body: Buffer, done) => {
    let content: unknown;
    try {
      content = contentOf(request, body);
    } catch (error) {
      return done(error as Error);
    }
    done(null, content);
  });
}
