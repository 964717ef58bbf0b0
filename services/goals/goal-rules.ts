/** Goals are matched when the log is read, not when it is written, so a changed goal changes history. */
import type { Goal } from '../../shared/api/goals';
import type { Sql } from '../database/database';
import { PAGEVIEW } from '../log/tables';
import { compileCondition, pageCondition, type Condition } from './condition';

/** An event of this name converts without any goal. */
export const CONVERSION = 'conversion';

export interface GoalRule {
  id: string;
  name: string;
  countsAsConversion: boolean;
  /** What the condition tests. A page goal matches only page views. */
  subject: 'name' | 'page';
  condition: Condition;
}

export type RuleSource = Pick<Goal, 'goal_type' | 'conditions'>;

export const operandOf = ({ goal_type, conditions }: RuleSource): string =>
  conditions[goal_type] || conditions.value || '';

export async function activeGoalRules(sql: Sql, projectId: number): Promise<GoalRule[]> {
  const goals = await sql.query<Goal>(
    'SELECT id, name, goal_type, conditions, count_as_conversion FROM goals WHERE project_id = $1 AND is_active',
    [projectId],
  );
  return goals.map((goal) => {
    const { operator } = goal.conditions;
    const isPage = goal.goal_type === 'page_url';
    return {
      id: goal.id,
      name: goal.name,
      countsAsConversion: goal.count_as_conversion,
      subject: isPage ? 'page' : 'name',
      condition: isPage ? pageCondition(operator, operandOf(goal)) : { operator, value: operandOf(goal) },
    };
  });
}

export interface GoalMatch {
  /** Goal names, each once. */
  goals: string[];
  converts: boolean;
}

export type GoalMatcher = (name: string, page: string) => GoalMatch;

export function goalMatcher(rules: GoalRule[]): GoalMatcher {
  const tests = rules.map((rule) => ({ ...rule, test: compileCondition(rule.condition) }));
  const byPage = new Map<string, GoalMatch>();
  const byName = new Map<string, GoalMatch>();
  return (name, page) => {
    const [known, key] = name === PAGEVIEW ? [byPage, page] : [byName, name];
    let match = known.get(key);
    if (!match) {
      const met = tests.filter(({ subject, test }) =>
        subject === 'name' ? test(name) : name === PAGEVIEW && test(page),
      );
      match = {
        goals: [...new Set(met.map((goal) => goal.name))],
        converts: name === CONVERSION || met.some((goal) => goal.countsAsConversion),
      };
      known.set(key, match);
    }
    return match;
  };
}
