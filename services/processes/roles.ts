import { Injectable } from '@nestjs/common';
import { Config } from '../config/config';
import type { Role } from '../config/process-settings';
import type { Repeater } from '../time/repeater';

/** What this process does. Routes and queue workers follow it by themselves; a sweep has to ask. */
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

  /** Starts the chores if this process is a worker. */
  startInWorker(...chores: Repeater[]): void {
    if (this.has('worker')) for (const chore of chores) chore.start();
  }
}
