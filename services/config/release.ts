import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from './data-dir';

/** This Footfall's version. */
export const RELEASE = (
  JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8')) as { version: string }
).version;

/** The oldest major version of Postgres that it runs on. */
export const OLDEST_POSTGRES = 15;
