interface Waiter<Item> {
  items: Item[];
  settle: (outcome: Promise<void>) => void;
}

/** Writes one group at a time for each key. What arrives meanwhile joins the next group, up to `size` items. */
export class GroupCommit<Item> {
  private readonly waiting = new Map<string, Waiter<Item>[]>();

  constructor(
    private readonly size: number,
    private readonly write: (key: string, items: Item[]) => Promise<void>,
  ) {}

  /** Succeeds or fails with the group that the items go in. */
  add(key: string, items: Item[]): Promise<void> {
    return new Promise((settle) => {
      const waiters = this.waiting.get(key);
      if (waiters) waiters.push({ items, settle });
      else void this.drain(key, [{ items, settle }]);
    });
  }

  private async drain(key: string, waiters: Waiter<Item>[]): Promise<void> {
    this.waiting.set(key, waiters);
    while (waiters.length > 0) {
      const group: Waiter<Item>[] = [];
      for (let count = 0; waiters.length > 0 && count < this.size; count += group.at(-1)!.items.length) {
        group.push(waiters.shift()!);
      }
      const outcome = this.write(
        key,
        group.flatMap(({ items }) => items),
      );
      for (const { settle } of group) settle(outcome);
      await outcome.catch(() => {});
    }
    this.waiting.delete(key);
  }
}
