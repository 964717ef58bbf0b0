/** How each type of goal and each operator is named, and how a goal reads in a list. */
import {
  AimOutlined,
  ClockCircleOutlined,
  DollarOutlined,
  FileOutlined,
  ThunderboltOutlined,
} from '@ant-design/icons';
import type { Goal, GoalType } from '../../../../shared/api/goals';
import type { GoalOperator } from '../../../../shared/catalogue';
import { formatDuration } from '../../common/format';

interface TypeInfo {
  label: string;
  hint: string;
  /** The label of the field that holds its condition. */
  operand: string;
  Icon: typeof AimOutlined;
}

export const TYPES: Record<GoalType, TypeInfo> = {
  event_name: {
    label: 'Event',
    hint: 'Counts each event with a matching name.',
    operand: 'Event name',
    Icon: ThunderboltOutlined,
  },
  page_url: {
    label: 'Page URL',
    hint: 'Counts each view of a matching page.',
    operand: 'Page URL',
    Icon: FileOutlined,
  },
  css_click: {
    label: 'CSS click',
    hint: 'Counts each click on a matching element. Clicks are recorded only from now on, while the goal is active.',
    operand: 'CSS selector',
    Icon: AimOutlined,
  },
  revenue: {
    label: 'Revenue',
    hint: 'Counts each event with a matching name that carries revenue.',
    operand: 'Event name',
    Icon: DollarOutlined,
  },
  duration: {
    label: 'Duration',
    hint: 'Counts each visit that lasts at least this long, once.',
    operand: 'Minimum time',
    Icon: ClockCircleOutlined,
  },
};

export const OPERATORS: Record<GoalOperator, string> = {
  is: 'is',
  is_not: 'is not',
  contains: 'contains',
  does_not_contain: 'does not contain',
  starts_with: 'starts with',
  does_not_start_with: 'does not start with',
  ends_with: 'ends with',
  regex: 'matches pattern',
  is_blank: 'is blank',
  is_not_blank: 'is not blank',
};

export const needsValue = (operator: GoalOperator): boolean =>
  operator !== 'is_blank' && operator !== 'is_not_blank';

/** The condition that holds the text of each type that has one. */
export const TEXT_FIELD = {
  event_name: 'event_name',
  revenue: 'event_name',
  page_url: 'page_url',
  css_click: 'css_selector',
} as const;

export const textOf = ({ goal_type, conditions }: Goal): string =>
  goal_type === 'duration' ? '' : conditions[TEXT_FIELD[goal_type]] || conditions.value || '';

/** A goal's condition as words, and the value that they end in. */
export function ruleOf(goal: Goal): [words: string, value: string] {
  const { operator, min_seconds = 0 } = goal.conditions;
  if (goal.goal_type === 'duration')
    return ['Visit lasts at least', formatDuration(min_seconds).replace(/ 0[ms]$/, '')];
  if (goal.goal_type === 'css_click') return ['Click on', textOf(goal)];
  const subject = { event_name: 'Event', page_url: 'Page', revenue: 'Revenue event' }[goal.goal_type];
  return [`${subject} ${OPERATORS[operator]}`, needsValue(operator) ? textOf(goal) : ''];
}
