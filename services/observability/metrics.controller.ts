import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Registry } from 'prom-client';
import { bearerOf } from '../access/require-key';
import { Public } from '../access/rules';
import { isSameToken } from '../access/tokens';
import { SessionCookie } from '../accounts/session-cookie';
import { Config } from '../config/config';
import { Answers } from '../http/answers';
import { Problem } from '../http/problem';
import { Metrics } from './metrics';

@ApiTags('Operators')
@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    private readonly cookie: SessionCookie,
    private readonly config: Config,
  ) {}

  /** Public to the guard only: it checks a secret of its own, which works also while the database is down. */
  @Get()
  @Public()
  @Answers(200, 'Prometheus metrics, for `METRICS_TOKEN` as a bearer token or for an operator')
  async read(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    await this.admit(request);
    const text = await this.metrics.read();
    reply.type(Registry.PROMETHEUS_CONTENT_TYPE).header('cache-control', 'no-store');
    return text;
  }

  private async admit(request: FastifyRequest): Promise<void> {
    const [given, wanted] = [bearerOf(request), this.config.observability.metricsToken];
    if (given && wanted && isSameToken(given, wanted)) return;
    const user = await this.cookie.findUser(request);
    if (user?.is_operator) return;
    throw new Problem(
      user ? 403 : 401,
      'Metrics are for operators. A scraper sends the setting METRICS_TOKEN as `Authorization: Bearer TOKEN`.',
    );
  }
}
