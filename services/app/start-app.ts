/** Migrates the database, then runs this process's roles. */
import 'reflect-metadata';
import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LIMITS } from '../../shared/limits';
import { requireKeyForLargeBodies } from '../access/require-key';
import { OperatorsRepository } from '../accounts/operators.repository';
import { SessionCookie } from '../accounts/session-cookie';
import type { Config } from '../config/config';
import { serveQueueConsole } from '../console/queue-console';
import { Database } from '../database/database';
import { migrate } from '../database/migrate';
import { rememberAddresses } from '../http/client-address';
import { sendProblem } from '../http/problem.filter';
import { PublicAddress } from '../http/public-address';
import { applyRouteOptions } from '../http/route-options';
import { sendSecurityHeaders } from '../http/security-headers';
import { takeBeaconsDirectly } from '../ingest/direct-beacons';
import { Metrics } from '../observability/metrics';
import { observeRequests } from '../observability/requests';
import { StructuredLogger } from '../observability/structured-logger';
import { Roles } from '../processes/roles';
import { Queues } from '../queue/queues';
import { LONGEST_JOB_ID } from '../queue/shared-jobs';
import { ApiKeys } from '../api-keys/api-keys';
import { serveOpenApi } from '../web/openapi';
import { PublicSite } from '../web/public-site';
import { listRoutes } from '../web/route-list';
import { serveStaticFiles } from '../web/static-files';
import { AppModule } from './app.module';
import { keepToRole } from './role-routes';

const REQUEST_DRAIN_MS = 10_000;

export interface RunningApp {
  /** Where it listens, as reached from this machine. */
  url: string;
  publicUrl: string;
  nest: INestApplication;
  /** Every route that it serves. */
  routes: string[];
  /** A link that makes its first user an operator, or `null` when there is one. */
  operatorLink(): Promise<string | null>;
  /** Answers the requests in hand and lets running jobs finish. */
  close(): Promise<void>;
}

function create(config: Config, database: Database): Promise<NestFastifyApplication> {
  const { trustProxy } = config;
  const adapter = new FastifyAdapter({
    trustProxy:
      typeof trustProxy === 'number' ? (_address: string, hop: number) => hop < trustProxy : trustProxy,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 120_000,
    // The queue console puts a job's id into its paths.
    routerOptions: { maxParamLength: LONGEST_JOB_ID },
    // Room for a filter on the longest URL.
    http: { maxHeaderSize: 64 * 1024 },
    frameworkErrors: (error: Error, request: unknown, reply: unknown) =>
      void sendProblem(error, request as FastifyRequest, reply as FastifyReply),
  });
  return NestFactory.create<NestFastifyApplication>(AppModule.with(config, database), adapter, {
    bodyParser: false,
    abortOnError: false,
    logger: false,
  });
}

async function listen(nest: NestFastifyApplication, config: Config): Promise<void> {
  // Only from here on: a failed start is told in one line, by the caller.
  nest.useLogger(new StructuredLogger(config));
  const fastify = nest.getHttpAdapter().getInstance();
  observeRequests(fastify, nest.get(Metrics), config);
  rememberAddresses(fastify);
  sendSecurityHeaders(fastify, config);
  applyRouteOptions(fastify);
  keepToRole(fastify, nest.get(Roles));
  requireKeyForLargeBodies(fastify, nest.get(ApiKeys));
  takeBeaconsDirectly(fastify, nest);
  await nest.init();
  serveOpenApi(fastify, nest);
  await serveStaticFiles(fastify, nest.get(PublicSite));
  await serveQueueConsole(fastify, nest.get(Queues), nest.get(SessionCookie));
  await nest.listen(config.port, config.host);
}

async function shutDown(nest: NestFastifyApplication): Promise<void> {
  // A connection that is busy now stays open for its next request, and the server would wait for that.
  const server = nest.getHttpServer();
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const overdue = setTimeout(() => server.closeAllConnections(), REQUEST_DRAIN_MS);
  try {
    await nest.close();
  } finally {
    clearInterval(idle);
    clearTimeout(overdue);
  }
}

export async function startApp(config: Config): Promise<RunningApp> {
  const database = new Database(config.databaseUrl);
  let nest: NestFastifyApplication | undefined;
  let routes: string[];
  const close = async (): Promise<void> => {
    if (nest) await shutDown(nest);
    await database.close();
  };
  try {
    await migrate(database, config.databaseUrl);
    nest = await create(config, database);
    routes = listRoutes(nest.getHttpAdapter().getInstance());
    await listen(nest, config);
  } catch (error) {
    await close();
    throw error;
  }

  const address = nest.get(PublicAddress);
  const operators = nest.get(OperatorsRepository);
  return {
    url: address.local,
    publicUrl: address.url,
    nest,
    routes,
    close,
    async operatorLink() {
      const token = await operators.newLinkToken();
      return token && `${address.url}/operator/claim?token=${token}`;
    },
  };
}
