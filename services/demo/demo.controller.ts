import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Public } from '../access/rules';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { SiteCache } from '../sites/site-cache';
import { isView, renderSamplePage, samplePagePolicy } from './sample-page/page';

/** Serves a demo site's sample page. Each view has an address, so that a reload works. */
@ApiExcludeController()
@Controller('demo')
export class DemoController {
  constructor(
    private readonly sites: SiteCache,
    private readonly address: PublicAddress,
  ) {}

  @Public()
  @Get([':projectId', ':projectId/:view'])
  async samplePage(
    @Param() { projectId, view = '' }: { projectId: string; view?: string },
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const site = await this.sites.find(projectId);
    if (!site?.isDemo || !isView(view)) throw new Problem(404, 'There is no sample page at this address.');
    void reply
      .type('text/html; charset=utf-8')
      .header('content-security-policy', samplePagePolicy(this.address.url));
    return renderSamplePage(site, this.address.url, view);
  }
}
