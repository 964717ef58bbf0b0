/** Reads and changes a site's rules. Every change is taken to the past. */
import { randomUUID } from 'node:crypto';
import type { MendRule, RuleBody } from '../../shared/api/mend';
import { MEND_LIMITS } from '../../shared/mend';
import type { Sql, Transaction } from '../database/database';
import { activeGoalRules } from '../goals/goal-rules';
import { Problem } from '../http/problem';
import { requestMending } from '../replay/replays';
import { requestRebuild } from '../rollup/rebuild';
import type { Site } from '../sites/site';
import { keptParametersOf } from './mender';
import { shapeOf } from './page-groups';

/** Oldest first. */
export async function listMendRules(sql: Sql, projectId: number): Promise<MendRule[]> {
  const [site] = await sql.query<{ rules: MendRule[] }>(
    'SELECT mend_rules AS rules FROM projects WHERE id = $1',
    [projectId],
  );
  return site?.rules ?? [];
}

/** The same for rules that do the same. */
export function keyOf(rule: RuleBody): string {
  if (rule.kind === 'page_group') return `page_group ${shapeOf(rule.pattern)}`;
  if (rule.kind === 'parameter') return `parameter ${rule.name}`;
  const conditions = rule.conditions.map(({ field, operator, values }) => [
    field,
    operator,
    values.toSorted(),
  ]);
  return JSON.stringify([
    rule.kind,
    conditions,
    rule.kind === 'channel' && [rule.channel_group, rule.channel],
  ]);
}

function checkLimits(rules: RuleBody[]): void {
  if (rules.length > MEND_LIMITS.rules)
    throw new Problem(409, `A site may have ${MEND_LIMITS.rules} rules. Remove one first.`);
  const values = rules.flatMap((rule) =>
    'conditions' in rule ? rule.conditions.flatMap((each) => each.values) : [],
  );
  if (values.length > MEND_LIMITS.valuesPerSite)
    throw new Problem(
      409,
      `A site's rules may test ${MEND_LIMITS.valuesPerSite} values in all. Remove a rule first.`,
    );
}

/** Adds rules in their order, as they are, and returns those that the site did not have yet. */
export async function addMendRules(tx: Transaction, site: Site, bodies: RuleBody[]): Promise<MendRule[]> {
  const added: MendRule[] = [];
  await changeRules(tx, site, bodies, (rules) => {
    const known = new Set(rules.map(keyOf));
    for (const body of bodies) {
      if (!known.has(keyOf(body)))
        added.push({ ...body, id: randomUUID(), created_at: new Date().toISOString() });
      known.add(keyOf(body));
    }
    checkLimits([...rules, ...added]);
    return [...rules, ...added];
  });
  return added;
}

export function removeMendRule(tx: Transaction, site: Site, rule: MendRule): Promise<void> {
  return changeRules(tx, site, [rule], (rules) =>
    rules.filter(({ id }) => id !== pickRule(rules, rule.id).id),
  );
}

export function pickRule(rules: MendRule[], id: string): MendRule {
  const rule = rules.find((each) => each.id === id.toLowerCase());
  if (!rule) throw new Problem(404, 'This site has no such rule.');
  return rule;
}

async function changeRules(
  tx: Transaction,
  site: Site,
  concerned: RuleBody[],
  change: (rules: MendRule[]) => MendRule[],
): Promise<void> {
  // This may wait for a step of the last change, so it comes before the lock that holds off new events.
  if (concerned.some(({ kind }) => kind !== 'spam')) await requestMending(tx, site.id);
  const [locked] = await tx.query<{ rules: MendRule[] }>(
    'SELECT mend_rules AS rules FROM projects WHERE id = $1 FOR NO KEY UPDATE',
    [site.id],
  );
  if (!locked) throw new Problem(409, 'The site was reset or deleted meanwhile.');
  const rules = change(locked.rules);
  await tx.query('UPDATE projects SET mend_rules = $2 WHERE id = $1', [site.id, JSON.stringify(rules)]);

  // A page goal that names a query means another page once that query is kept.
  const goalsUnder = async (all: MendRule[]): Promise<string> =>
    JSON.stringify(await activeGoalRules(tx, { ...site, keptParameters: keptParametersOf(all) }));
  if ((await goalsUnder(locked.rules)) !== (await goalsUnder(rules)))
    await requestRebuild(tx, site.id, 'rollups');
}
