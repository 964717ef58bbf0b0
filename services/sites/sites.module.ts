import { Module } from '@nestjs/common';
import { SiteCache } from './site-cache';
import { SitesRepository } from './sites.repository';

const providers = [SiteCache, SitesRepository];

/** Finds sites, for every feature. `websites/` adds, changes and lists them. */
@Module({ providers, exports: providers })
export class SitesModule {}
