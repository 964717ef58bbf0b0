/** A goal as its form holds it, and the ways between that and the API. */
import type { Goal, GoalConditions, GoalType, NewGoal } from '../../../../shared/api/goals';
import type { GoalOperator } from '../../../../shared/catalogue';
import { needsValue, TEXT_FIELD, textOf, TYPES } from './goal-types';

export const UNITS = { seconds: 1, minutes: 60, hours: 3600 } as const;
export type Unit = keyof typeof UNITS;
const LONGEST_VISIT_SECONDS = 86_400;

export interface Draft {
  name: string;
  description: string;
  type: GoalType;
  operator: GoalOperator;
  /** Each is kept while another type is looked at. */
  event_name: string;
  page_url: string;
  css_selector: string;
  time: string;
  unit: Unit;
  valueMapping: string;
  countsAsConversion: boolean;
}

export interface Faults {
  name?: string;
  condition?: string;
}

const BLANK: Draft = {
  name: '',
  description: '',
  type: 'event_name',
  operator: 'is',
  event_name: '',
  page_url: '',
  css_selector: '',
  time: '2',
  unit: 'minutes',
  valueMapping: '',
  countsAsConversion: true,
};

function timeOf(seconds: number): Pick<Draft, 'time' | 'unit'> {
  const unit = (['hours', 'minutes'] as const).find((each) => seconds % UNITS[each] === 0) ?? 'seconds';
  return { time: String(seconds / UNITS[unit]), unit };
}

export function draftOf(goal?: Goal): Draft {
  if (!goal) return BLANK;
  const { goal_type: type, conditions } = goal;
  return {
    ...BLANK,
    name: goal.name,
    description: goal.description ?? '',
    type,
    operator: conditions.operator,
    ...(type === 'duration' ? timeOf(conditions.min_seconds ?? 120) : { [TEXT_FIELD[type]]: textOf(goal) }),
    valueMapping: goal.value_mapping ?? '',
    countsAsConversion: goal.count_as_conversion,
  };
}

/** Clicks and visits have no properties of the owner's to take a value from. */
export const canHaveValue = (type: GoalType): boolean => type !== 'css_click' && type !== 'duration';

// A decimal comma is read too.
const secondsOf = ({ time, unit }: Draft): number => Math.round(Number(time.replace(',', '.')) * UNITS[unit]);

function conditionsOf(draft: Draft): GoalConditions {
  const { type, operator } = draft;
  if (type === 'duration') return { operator: 'is', min_seconds: secondsOf(draft) };
  if (type === 'css_click') return { operator: 'is', css_selector: draft.css_selector };
  return { operator, ...(needsValue(operator) && { [TEXT_FIELD[type]]: draft[TEXT_FIELD[type]] }) };
}

export type GoalFields = Omit<NewGoal, 'is_active'>;

export const fieldsOf = (draft: Draft): GoalFields => ({
  name: draft.name,
  description: draft.description.trim() || null,
  goal_type: draft.type,
  conditions: conditionsOf(draft),
  value_mapping: (canHaveValue(draft.type) && draft.valueMapping.trim()) || null,
  count_as_conversion: draft.countsAsConversion,
});

/** Asks the browser, as the tracker will. */
function isSelector(text: string): boolean {
  try {
    document.createElement('div').matches(text);
    return true;
  } catch {
    return false;
  }
}

function conditionFault(draft: Draft): string | undefined {
  const { type, operator } = draft;
  if (type === 'duration') {
    const seconds = secondsOf(draft);
    return seconds >= 1 && seconds <= LONGEST_VISIT_SECONDS ? undefined : 'must be from 1 second to 24 hours';
  }
  const text = draft[TEXT_FIELD[type]].trim();
  if (type !== 'css_click' && !needsValue(operator)) return undefined;
  if (!text) return 'is required';
  return type === 'css_click' && !isSelector(text)
    ? 'is not valid. Try one such as #signup or .pricing a'
    : undefined;
}

export function faultsOf(draft: Draft): Faults {
  const fault = conditionFault(draft);
  return {
    name: draft.name.trim() ? undefined : 'Goal name is required',
    condition: fault && `${TYPES[draft.type].operand} ${fault}`,
  };
}

/** The server's refusal of a condition, under the form's name for the field. */
export function refusalOf(message: string, type: GoalType): string | undefined {
  const cause = /^conditions\.\w+ (.*)$/s.exec(message)?.[1];
  return cause && `${TYPES[type].operand} ${cause}`;
}
