import { SECOND } from '../time/span';

export interface Window {
  used: number;
  msLeft: number;
}

type Counts = Map<string, { used: number; endsAt: number }>;

/** This process's count for each key, in a window that opens at the key's first use. One timer serves all keys. */
export class Windows {
  /** Each turn drops `older`, so a count is kept for at least one window and at most two. */
  private newer: Counts = new Map();
  private older: Counts = new Map();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly seconds: number) {}

  add(key: string, uses: number): Window {
    const now = Date.now();
    let count = this.newer.get(key) ?? this.older.get(key);
    if (!count || count.endsAt <= now) {
      count = { used: 0, endsAt: now + this.seconds * SECOND };
      this.newer.set(key, count);
      if (!this.timer) this.awaitTurn();
    }
    count.used = Math.max(count.used + uses, 0);
    return { used: count.used, msLeft: count.endsAt - now };
  }

  private awaitTurn(): void {
    this.timer = setTimeout(() => {
      this.older = this.newer;
      this.newer = new Map();
      this.timer = undefined;
      if (this.older.size > 0) this.awaitTurn();
    }, this.seconds * SECOND).unref();
  }
}
