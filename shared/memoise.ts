/** Bounded caches for pure look-ups on strings that visitors control. */
import { LRUCache } from 'lru-cache';

/** Remembers the latest `max` answers. Callers bound the length of keys, and never change an answer. */
export function memoise<Value>(max: number, compute: (key: string) => Value): (key: string) => Value {
  const cache = new LRUCache<string, { value: Value }>({ max });
  return (key) => {
    const known = cache.get(key);
    if (known) return known.value;
    // A substring keeps its whole parent alive in V8. Joining makes a copy, which lets a long URL go.
    const copy = ` ${key}`.slice(1);
    const value = compute(copy);
    cache.set(copy, { value });
    return value;
  };
}
