/** Publishes the OpenAPI document, made from the schemas that validate each route. */
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { problemSchema } from '../../shared/api/problem';
import { SESSION_COOKIE } from '../accounts/session-cookie';
import { RELEASE } from '../config/release';

function describe(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Footfall')
    .setVersion(RELEASE)
    .addCookieAuth(SESSION_COOKIE)
    .addBearerAuth({ type: 'http', bearerFormat: 'API key' })
    .build();
  const document = SwaggerModule.createDocument(app, head);

  const schema = z.toJSONSchema(problemSchema, { target: 'openapi-3.0' }) as object;
  const problem = { description: 'An error', content: { 'application/problem+json': { schema } } };
  document.components = { ...document.components, responses: { Problem: problem } };
  for (const { get, post, put, patch, delete: remove } of Object.values(document.paths)) {
    for (const operation of [get, post, put, patch, remove]) {
      if (operation) operation.responses.default = { $ref: '#/components/responses/Problem' };
    }
  }
  return document;
}

export function serveOpenApi(fastify: FastifyInstance, app: INestApplication): void {
  let document: OpenAPIObject | undefined;
  fastify.get(
    '/api/v1/openapi.json',
    { config: { anyOrigin: true } },
    async () => (document ??= describe(app)),
  );
}
