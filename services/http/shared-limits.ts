/** Makes every `Throttle` count in Postgres, so that a limit holds across processes and restarts. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database } from '../database/database';
import { ProcessRegistry } from '../processes/process-registry';
import { Chores } from '../processes/chores';
import { MINUTE, SECOND } from '../time/span';
import { withTimeout } from '../time/timeout';
import { Vault } from '../vault/vault';
import { Throttle } from './throttle';
import type { Window } from './windows';

/** A process that runs alone counts windows up to this long by itself, which spares each beacon two writes. */
const BRIEF_SECONDS = 60;
const TIMEOUT_MS = 5 * SECOND;
const REST_AFTER_FAILURE_MS = 3 * SECOND;

interface Use {
  key: string;
  seconds: number;
  uses: number;
  settle: (window: Window | undefined) => void;
}

@Injectable()
export class SharedLimits implements OnModuleInit {
  private waiting: Use[] = [];
  private isWriting = false;
  private failedAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly discovery: DiscoveryService,
    private readonly processes: ProcessRegistry,
    private readonly chores: Chores,
    private readonly vault: Vault,
  ) {}

  onModuleInit(): void {
    for (const { instance } of [...this.discovery.getProviders(), ...this.discovery.getControllers()]) {
      if (typeof instance !== 'object' || instance === null) continue;
      for (const [field, value] of Object.entries(instance as object)) {
        if (value instanceof Throttle) this.adopt(`${(instance as object).constructor.name}.${field}`, value);
      }
    }
    this.chores.repeatInWorker('limits', MINUTE, () => this.prune());
  }

  private adopt(name: string, throttle: Throttle): void {
    const { seconds } = throttle;
    throttle.share((key, uses) => {
      if (seconds <= BRIEF_SECONDS && this.processes.isAlone) return undefined;
      if (performance.now() - this.failedAt < REST_AFTER_FAILURE_MS) return undefined;
      return new Promise((settle) => {
        // Keys are addresses and emails, which must not be stored.
        this.waiting.push({ key: this.vault.digest(`${name} ${key}`), seconds, uses, settle });
        if (!this.isWriting) void this.drain();
      });
    });
  }

  /** What arrives during one write shares the next. */
  private async drain(): Promise<void> {
    this.isWriting = true;
    while (this.waiting.length > 0) {
      const group = this.waiting.splice(0);
      try {
        const windows = await withTimeout(this.write(group), TIMEOUT_MS);
        // Backwards from the sum, so that each use learns the count that it made itself.
        for (const { key, uses, settle } of group.reverse()) {
          const window = windows.get(key)!;
          settle({ ...window });
          window.used -= uses;
        }
      } catch {
        this.failedAt = performance.now();
        for (const { settle } of [...group, ...this.waiting.splice(0)]) settle(undefined);
      }
    }
    this.isWriting = false;
  }

  private async write(group: Use[]): Promise<Map<string, Window>> {
    // In the order of the keys, so that two processes cannot deadlock.
    const rows = await this.database.query<Window & { key: string }>(
      `INSERT INTO rate_limits AS old
       SELECT key, sum(uses), now() + max(seconds) * interval '1 s'
       FROM unnest($1::text[], $2::int[], $3::int[]) asked (key, uses, seconds) GROUP BY key ORDER BY key
       ON CONFLICT (key) DO UPDATE SET
         used = excluded.used + CASE WHEN old.ends_at > now() THEN greatest(old.used, 0) ELSE 0 END,
         ends_at = CASE WHEN old.ends_at > now() THEN old.ends_at ELSE excluded.ends_at END
       RETURNING key, used, extract(epoch FROM ends_at - clock_timestamp())::float * 1000 AS "msLeft"`,
      [group.map(({ key }) => key), group.map(({ uses }) => uses), group.map(({ seconds }) => seconds)],
    );
    return new Map(rows.map(({ key, ...window }) => [key, window]));
  }

  private async prune(): Promise<void> {
    await this.database.query(
      'DELETE FROM rate_limits WHERE key IN (SELECT key FROM rate_limits WHERE ends_at < now() FOR UPDATE SKIP LOCKED)',
    );
  }
}
