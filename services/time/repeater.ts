import { Logger } from '@nestjs/common';

/** Runs a chore now, and again a while after each run. A failed run is logged and does not end the series. */
export class Repeater {
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;
  private lastFailure: string | undefined;

  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    private readonly chore: () => Promise<void>,
  ) {}

  start(): void {
    void this.run();
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    try {
      await this.chore();
      this.lastFailure = undefined;
    } catch (error) {
      if (!this.stopped && String(error) !== this.lastFailure) new Logger(this.name).warn(String(error));
      this.lastFailure = String(error);
    }
    if (!this.stopped) this.timer = setTimeout(() => void this.run(), this.pauseMs);
  }
}
