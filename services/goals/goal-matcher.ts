/** Finds the goals that an event or a visit meets. `reports/scan/conditions.ts` says the same in SQL. */
import type { Action } from '../facts/fact-queries';
import { PAGEVIEW } from '../log/tables';
import type { Visit } from '../visits/visit';
import { compileCondition } from './condition';
import { CONVERSION, CSS_CLICK, MOST_WORTH, WORTH_UNITS, type GoalRule } from './goal-rules';

export interface GoalMatch {
  /** Each name once, with the value in `WORTH_UNITS`. */
  goals: Map<string, number>;
  converts: boolean;
}

const NO_MATCH: GoalMatch = { goals: new Map(), converts: false };

function worthOf({ valueProperty, currency }: GoalRule, properties: Action['properties']): number {
  const value = properties?.[valueProperty];
  const named = String(properties?.currency ?? '').toUpperCase();
  if (typeof value !== 'number' || Math.abs(value) > MOST_WORTH || (named && named !== currency)) return 0;
  return Math.floor(value * WORTH_UNITS + 0.5);
}

function matchOf(met: GoalRule[], properties: Action['properties'], isConversion = false): GoalMatch {
  if (met.length === 0 && !isConversion) return NO_MATCH;
  return {
    goals: new Map(met.toReversed().map((rule) => [rule.name, worthOf(rule, properties)])),
    converts: isConversion || met.some((rule) => rule.countsAsConversion),
  };
}

export class GoalMatcher {
  private readonly tests = new Map<GoalRule, (text: string) => boolean>();
  // Names and pages repeat, and a pattern is slow to test.
  private readonly byPage = new Map<string, GoalRule[]>();
  private readonly byName = new Map<string, GoalRule[]>();

  constructor(private readonly rules: GoalRule[]) {
    for (const rule of rules) if ('condition' in rule) this.tests.set(rule, compileCondition(rule.condition));
  }

  ofEvent({ name, page, properties }: Action): GoalMatch {
    const met = this.candidates(name, page).filter((rule) => {
      if (rule.type === 'revenue') return typeof properties?.revenue === 'number';
      return rule.type !== 'css_click' || properties?.selector === rule.selector;
    });
    return matchOf(met, properties, name === CONVERSION);
  }

  /** A duration goal is met once a visit, and counts at the visit's start. */
  ofVisit({ started_at, ended_at }: Visit): GoalMatch {
    const met = this.rules.filter((rule) => rule.type === 'duration' && ended_at - started_at >= rule.minMs);
    return matchOf(met, null);
  }

  /** The rules whose name or page fits, whatever the properties. */
  private candidates(name: string, page: string): GoalRule[] {
    const [known, key] = name === PAGEVIEW ? [this.byPage, page] : [this.byName, name];
    let rules = known.get(key);
    if (!rules) {
      rules = this.rules.filter((rule) => {
        if (rule.type === 'css_click') return name === CSS_CLICK;
        if (rule.type === 'page_url') return name === PAGEVIEW && this.tests.get(rule)!(page);
        return rule.type !== 'duration' && this.tests.get(rule)!(name);
      });
      known.set(key, rules);
    }
    return rules;
  }
}
