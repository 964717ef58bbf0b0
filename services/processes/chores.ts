import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Repeater } from '../time/repeater';
import { Roles } from './roles';

type Chore = () => Promise<void>;

/** The sweeps that repeat for as long as this process runs. `name` is the one that their failures are logged under. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly running: { name: string; repeater: Repeater }[] = [];

  constructor(private readonly roles: Roles) {}

  /** Runs it now, and again `pauseMs` after each run. */
  repeat(name: string, pauseMs: number, chore: Chore): void {
    const repeater = new Repeater(name, pauseMs, chore);
    this.running.push({ name, repeater });
    repeater.start();
  }

  /** Does nothing unless this process is a worker. */
  repeatInWorker(name: string, pauseMs: number, chore: Chore): void {
    if (this.roles.has('worker')) this.repeat(name, pauseMs, chore);
  }

  /** Ends the chores of one name. A run that is under way finishes. */
  stop(name: string): void {
    for (const each of this.running) if (each.name === name) each.repeater.stop();
  }

  onModuleDestroy(): void {
    for (const { repeater } of this.running) repeater.stop();
  }
}
