import { LRUCache } from 'lru-cache';

interface Waiter<Item, Outcome> {
  items: Item[];
  settle: (outcome: Promise<Outcome>) => void;
}

interface Line<Item, Outcome> {
  waiters: Waiter<Item, Outcome>[];
  count: number;
  /** Ends the pause before the next write. */
  hurry?: () => void;
}

// A write costs as much as hundreds of items. After a burst, a key's writes start this far apart unless they are full.
const SPACING_MS = 100;
const BURST = 10;

/** Writes one group at a time for each key. What arrives meanwhile joins the next group, up to `size` items. */
export class GroupCommit<Item, Outcome = void> {
  private readonly lines = new Map<string, Line<Item, Outcome>>();
  private readonly dueAt = new LRUCache<string, number>({ max: 1000 });

  constructor(
    private readonly size: number,
    private readonly write: (key: string, items: Item[]) => Promise<Outcome>,
  ) {}

  /** Succeeds or fails with the group that the items go in. */
  add(key: string, items: Item[]): Promise<Outcome> {
    return new Promise((settle) => {
      const line = this.lines.get(key);
      if (!line) return void this.drain(key, { waiters: [{ items, settle }], count: items.length });
      line.waiters.push({ items, settle });
      line.count += items.length;
      if (line.count >= this.size) line.hurry?.();
    });
  }

  isBusy(key: string): boolean {
    return this.lines.has(key);
  }

  private async drain(key: string, line: Line<Item, Outcome>): Promise<void> {
    this.lines.set(key, line);
    while (line.waiters.length > 0) {
      if (line.count < this.size) await this.pause(key, line);
      const group: Waiter<Item, Outcome>[] = [];
      let count = 0;
      while (line.waiters.length > 0 && count < this.size) {
        group.push(line.waiters.shift()!);
        count += group.at(-1)!.items.length;
      }
      line.count -= count;
      const outcome = this.write(key, ([] as Item[]).concat(...group.map(({ items }) => items)));
      for (const { settle } of group) settle(outcome);
      await outcome.catch(() => {});
    }
    this.lines.delete(key);
  }

  private async pause(key: string, line: Line<Item, Outcome>): Promise<void> {
    const now = performance.now();
    const due =
      Math.min(Math.max(this.dueAt.get(key) ?? -Infinity, now - BURST * SPACING_MS), now) + SPACING_MS;
    this.dueAt.set(key, due);
    if (due <= now) return;
    await new Promise<void>((resolve) => {
      line.hurry = resolve;
      setTimeout(resolve, due - now);
    });
  }
}
