/**
 * Keeps the parts of stored buckets that reports have lately read, ready to use. It holds no answers. A part is used
 * only with the version of the bucket that the report's own snapshot sees, so it can never be out of date.
 */
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Figures } from '../../rollup/sheet';
import { MINUTE } from '../../time/span';

const MOST_BYTES = 96e6;
/** For the key, the entry and its timer. */
const OVERHEAD_BYTES = 500;

export interface Wanted {
  key: string;
  version: string;
}

export interface Loaded<Part> {
  part: Part;
  bytes: number;
}

@Injectable()
export class RollupCache implements OnModuleDestroy {
  private readonly parts = new LRUCache<string, { version: string; part: Buffer | Figures }>({
    maxSize: MOST_BYTES,
    ttl: MINUTE,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  /** `load` gets those that are missing, and answers in their order. */
  async get<Asked extends Wanted, Part extends Buffer | Figures>(
    wanted: Asked[],
    load: (missing: Asked[]) => Promise<Loaded<Part>[]>,
  ): Promise<Part[]> {
    const found = wanted.map(({ key, version }) => {
      const known = this.parts.get(key);
      return known?.version === version ? (known.part as Part) : undefined;
    });
    const missing = wanted.filter((_, index) => !found[index]);
    const loaded = missing.length > 0 ? await load(missing) : [];
    missing.forEach(({ key, version }, index) => {
      const { part, bytes } = loaded[index]!;
      this.parts.set(key, { version, part }, { size: bytes + OVERHEAD_BYTES });
    });
    let next = 0;
    return found.map((part) => part ?? loaded[next++]!.part);
  }

  onModuleDestroy(): void {
    this.parts.clear();
  }
}
