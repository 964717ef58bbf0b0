/** Suspends and restores accounts and sites. `sites/suspension.ts` enforces it. */
import { Injectable, Logger } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { NewSuspension } from '../../shared/api/console';
import { projectNotFound } from '../access/refusals';
import { AuditLog } from '../audit/audit-log';
import { Database, type Transaction } from '../database/database';
import { lock } from '../database/locks';
import { storable } from '../database/storable';
import { isUuid } from '../database/uuid';
import { Problem } from '../http/problem';
import { SiteCache } from '../sites/site-cache';

/** `$2` says whether to suspend, and `$3` why. Suspending again changes only the reason. */
const CHANGE = 'suspended_at = CASE WHEN $2 THEN coalesce(suspended_at, now()) END, suspension_reason = $3';

const valuesOf = (id: string, suspension: NewSuspension | null): unknown[] => [
  id,
  suspension !== null,
  suspension?.reason ? storable(suspension.reason) : null,
];
const accountNotFound = (): Problem => new Problem(404, 'Account not found');

/** A `suspension` of `null` restores. */
@Injectable()
export class Suspensions {
  private readonly logger = new Logger('console');

  constructor(
    private readonly database: Database,
    private readonly cache: SiteCache,
    private readonly audit: AuditLog,
  ) {}

  async ofAccount(operator: User, id: string, suspension: NewSuspension | null): Promise<void> {
    if (!isUuid(id)) throw accountNotFound();
    if (suspension && id.toLowerCase() === operator.id)
      throw new Problem(409, 'You cannot suspend your own account.');
    const owned = await this.database.transaction(async (tx) => {
      await this.takeTurn(tx, operator);
      const changed = await tx.query(
        `UPDATE users SET ${CHANGE} WHERE id = $1 RETURNING 1`,
        valuesOf(id, suspension),
      );
      if (changed.length === 0) throw accountNotFound();
      if (suspension) await tx.query('DELETE FROM sessions WHERE user_id = $1', [id]);
      return tx.query<{ publicId: string }>(
        `SELECT public_id AS "publicId" FROM memberships JOIN projects ON projects.id = project_id
         WHERE user_id = $1 AND role = 'owner'`,
        [id],
      );
    });
    for (const site of owned) this.cache.forget(site);
    const message = suspension ? 'An account was suspended' : 'An account was restored';
    this.logger.log({ message, account: id, operator: operator.id });
  }

  async ofSite(operator: User, publicId: string, suspension: NewSuspension | null): Promise<void> {
    if (!isUuid(publicId)) throw projectNotFound();
    const done = suspension ? 'suspended' : 'restored';
    const site = await this.database.transaction(async (tx) => {
      const [changed] = await tx.query<{ id: number; publicId: string }>(
        `UPDATE projects SET ${CHANGE} WHERE public_id = $1 RETURNING id, public_id AS "publicId"`,
        valuesOf(publicId, suspension),
      );
      if (!changed) throw projectNotFound();
      await this.audit.record(changed, operator, `site.${done}`, `As an operator, ${done} the website`, tx);
      return changed;
    });
    this.cache.forget(site);
    this.logger.log({ message: `A site was ${done}`, site: site.publicId, operator: operator.id });
  }

  /**
   * Keeps one operator in. Nobody suspends themselves, and of two who suspend each other, or of whom one is deleting
   * their account, the second finds out here.
   */
  private async takeTurn(tx: Transaction, { id }: User): Promise<void> {
    await lock(tx, 'accounts');
    const still = await tx.query('SELECT FROM users WHERE id = $1 AND is_operator AND suspended_at IS NULL', [
      id,
    ]);
    if (still.length === 0) throw new Problem(403, 'This is for operators.');
  }
}
