import type { Condition } from '../../shared/alerts';
import type { Sql, Transaction } from '../database/database';
import { lock } from '../database/locks';
import { holdSite } from '../sites/hold-site';
import type { Site } from '../sites/site';
import type { State } from './judge/verdict';

export interface StoredRule {
  id: string;
  name: string;
  condition: Condition;
  recipient_ids: string[];
  integration_ids: string[];
  state: State;
  revision: number;
  fault: string | null;
  muted_until: number | null;
  checked_at: number | null;
  due_at: number | null;
  created_at: number;
}

export const isMuted = ({ muted_until }: StoredRule, now: number): boolean => (muted_until ?? 0) > now;

/** Oldest first. */
export const rulesOf = (sql: Sql, site: Site): Promise<StoredRule[]> =>
  sql.query(
    `SELECT id, name, condition, integration_ids, state, revision, fault, to_ms(muted_until) AS muted_until,
       to_ms(checked_at) AS checked_at, to_ms(due_at) AS due_at, to_ms(created_at) AS created_at,
       ARRAY(SELECT user_id FROM alert_recipients WHERE rule_id = id ORDER BY 1) AS recipient_ids
     FROM alert_rules WHERE project_id = $1 ORDER BY alert_rules.created_at, id`,
    [site.id],
  );

/** Every write to a site's rules or history starts here. The site cannot be deleted until the transaction ends. */
export async function lockAlerts(tx: Transaction, site: Site): Promise<void> {
  await holdSite(tx, site.id);
  await lock(tx, 'alerts', site.id);
}

export async function lockRules(tx: Transaction, site: Site): Promise<StoredRule[]> {
  await lockAlerts(tx, site);
  return rulesOf(tx, site);
}
