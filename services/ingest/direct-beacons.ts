/**
 * Beacons are the one request that comes by the thousand a second, and Nest's way to a handler costs more than the
 * handler. Nest still declares and documents the route. This calls the same method, schema and filter directly.
 */
import type { INestApplication } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem';
import { sendProblem } from '../http/problem.filter';
import { validated } from '../http/validation';
import { IngestController } from './ingest.controller';
import { RefusalFilter } from './refusal.filter';
import { compiled } from './schemas';

export function takeBeaconsDirectly(fastify: FastifyInstance, nest: INestApplication): void {
  const controller = nest.get(IngestController);
  const filter = nest.get(RefusalFilter);

  async function collect(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    try {
      const answer = await controller.collect(validated(compiled.beacon, request.body, 'body'), request);
      reply.status(202).send(answer);
    } catch (error) {
      if (error instanceof Problem) await filter.refuse(error, request, reply);
      else sendProblem(error, request, reply);
    }
  }

  fastify.addHook('onRoute', (route) => {
    if (route.method === 'POST' && route.url === '/api/v1/collect')
      route.handler = (request, reply) => void collect(request, reply);
  });
}
