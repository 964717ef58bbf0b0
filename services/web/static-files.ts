/** Serves the built app, the public site and the tracker, to anyone. They hold no data. */
import { fastifyCompress } from '@fastify/compress';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { APP_SECTIONS, SITE_ASSETS_PATH } from '../../shared/public-site';
import { Problem } from '../http/problem';
import { allowFraming } from '../http/security-headers';
import { FRONTEND_DIR, SITE_DIR } from './built-files';
import type { PublicSite } from './public-site';
import { serveTrackerFiles } from './tracker-files';

const APP_FILES = ['/favicon.svg', '/theme.js', '/tracking-frame.html'];
const NOT_A_PAGE = /^\/((api|assets|site-assets|health|js)(\/|$)|admin\/.)/;
const PUBLIC_DASHBOARD = /^\/public\/\w+$/;

/** Search engines are kept off a public dashboard. Its embed mode is the only page that other sites may frame. */
function markPublicDashboard(request: FastifyRequest, reply: FastifyReply): void {
  reply.header('x-robots-tag', 'noindex');
  if ((request.query as { embed?: unknown }).embed === 'true') allowFraming(reply);
}

async function servePage(
  site: PublicSite,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const path = request.url.split('?')[0]!;
  if (NOT_A_PAGE.test(path)) throw new Problem(404, `There is no route GET ${path}.`);
  const isFile = APP_FILES.includes(path);
  if (!isFile && !APP_SECTIONS.includes(path.split('/')[1]!.toLowerCase()))
    return site.serve(path, request, reply);
  if (PUBLIC_DASHBOARD.test(path)) markPublicDashboard(request, reply);
  reply.header('cache-control', 'no-cache');
  return reply.sendFile(isFile ? path : 'index.html', { cacheControl: false });
}

export async function serveStaticFiles(fastify: FastifyInstance, site: PublicSite): Promise<void> {
  await fastify.register(async (scope) => {
    await scope.register(fastifyCompress, { encodings: ['gzip'] });
    await scope.register(fastifyStatic, {
      root: FRONTEND_DIR,
      serve: false,
      preCompressed: true,
      suppressWarning: true,
    });

    serveTrackerFiles(scope);
    // These names carry a hash of their content.
    scope.get<{ Params: { file: string } }>('/assets/:file', (request, reply) =>
      reply.sendFile(request.params.file, `${FRONTEND_DIR}/assets`, { maxAge: '1y', immutable: true }),
    );
    scope.get<{ Params: { file: string } }>(`${SITE_ASSETS_PATH}/:file`, (request, reply) =>
      reply.sendFile(request.params.file, `${SITE_DIR}/assets`, { maxAge: '1y', immutable: true }),
    );
    scope.get('/*', (request, reply) => servePage(site, request, reply));
  });
}
