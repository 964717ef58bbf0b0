/**
 * Lets look-ups that are asked at about one time share a query. That query starts after each of them was asked, so
 * no answer is staler than one of its own would be. Queries start at least `spacingMs` apart.
 */
export function gatherReads<Value>(
  spacingMs: number,
  read: (keys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  let next: { keys: Set<string>; found: Promise<Map<string, Value>> } | undefined;
  let readAt = -Infinity;

  async function readInTurn(keys: Set<string>): Promise<Map<string, Value>> {
    const wait = readAt + spacingMs - performance.now();
    await new Promise((resolve) => (wait > 0 ? setTimeout(resolve, wait) : setImmediate(resolve)));
    next = undefined;
    readAt = performance.now();
    return read([...keys]);
  }

  return async (key) => {
    if (!next) {
      const keys = new Set<string>();
      next = { keys, found: readInTurn(keys) };
    }
    next.keys.add(key);
    return (await next.found).get(key);
  };
}
