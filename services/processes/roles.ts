import { Injectable } from '@nestjs/common';
import { Config } from '../config/config';
import type { Role } from '../config/process-settings';

/** What this process does. Routes, queue workers and `Chores` follow it. */
@Injectable()
export class Roles {
  readonly list: Role[];

  constructor(config: Config) {
    this.list = config.process.roles;
  }

  has(role: Role): boolean {
    return this.list.includes(role);
  }

  /** An API process serves every route, so it takes events too. */
  get takesEvents(): boolean {
    return this.has('ingest') || this.has('api');
  }
}
