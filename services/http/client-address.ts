import type { FastifyInstance, FastifyRequest } from 'fastify';

/** A socket forgets its peer when it is reset, as a closing tab's may be. Asking once makes Node remember. */
export function rememberAddresses(fastify: FastifyInstance): void {
  fastify.server.on('connection', (socket) => void socket.remoteAddress);
}

/** Empty if the connection was gone before it was accepted. */
export const clientAddress = (request: FastifyRequest): string => (request.ip as string | undefined) ?? '';
