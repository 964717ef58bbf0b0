/** Routes whose body is too large to hold. The guard runs before any of it is read. */
import { applyDecorators } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem';

const STREAM = 'application/x-unread-stream';

/** The handler reads `bodyOf(request, limit)`. */
export const StreamedBody = (): MethodDecorator =>
  applyDecorators(
    RouteConfig({ streamed: true }),
    ApiConsumes('application/octet-stream'),
    ApiBody({ schema: { type: 'string', format: 'binary' } }),
  );

/** Fastify picks a parser by content type alone, so such a request gets the type whose parser reads nothing. */
export function leaveStreamsUnread(fastify: FastifyInstance): void {
  fastify.addContentTypeParser(STREAM, (_request, _payload, done) => done(null, undefined));
  fastify.addHook('onRequest', (request, _reply, done) => {
    if ((request.routeOptions.config as { streamed?: boolean }).streamed)
      request.headers['content-type'] = STREAM;
    done();
  });
}

/** Refuses at once a body that says it is past the limit, and any other when it gets there. */
export async function* bodyOf(request: FastifyRequest, limit: number): AsyncGenerator<Buffer> {
  const tooLarge = (): Problem => new Problem(413, `The body is larger than ${limit} bytes.`);
  if (Number(request.headers['content-length']) > limit) throw tooLarge();
  let length = 0;
  try {
    // The socket must outlast a refusal, or the caller would not hear it.
    for await (const piece of request.raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((length += piece.length) > limit) throw tooLarge();
      yield piece;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(400, 'The body was cut off.');
  }
}
