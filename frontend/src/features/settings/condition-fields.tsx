import { Input, Select } from 'antd';
import type { ReactElement } from 'react';
import type { Project } from '../../../../shared/api/projects';
import { Field } from '../../common/ui/field';
import { EventPicker } from './event-picker';
import { Fault } from './fault';
import { UNITS, type Draft } from './goal-draft';
import { needsValue, OPERATORS, TEXT_FIELD, TYPES } from './goal-types';
import styles from './goals.module.css';
import { RECENT_DAYS } from './use-goals';

export const CONDITION_ID = 'goal-condition';
const OPERATOR_OPTIONS = Object.entries(OPERATORS).map(([value, label]) => ({ value, label }));
const UNIT_OPTIONS = Object.keys(UNITS).map((value) => ({ value, label: value }));

const HINTS = {
  event_name: `The list counts your events of the last ${RECENT_DAYS} days.`,
  page_url: 'A path or a full address. Its query is ignored.',
  css_selector: 'Clicks on anything inside the element count too.',
};
const EXAMPLES = { page_url: '/thank-you', css_selector: '#signup, .pricing a' };

interface Props {
  project: Project;
  draft: Draft;
  fault?: string;
  onChange: (change: Partial<Draft>) => void;
}

/** The inputs that the chosen type of goal needs. */
export function ConditionFields({ project, draft, fault, onChange }: Props): ReactElement {
  const { type, operator } = draft;
  const status = fault ? 'error' : undefined;
  const input = {
    id: CONDITION_ID,
    status,
    autoComplete: 'off',
    autoCapitalize: 'none',
    spellCheck: false,
    'aria-invalid': Boolean(fault),
    'aria-describedby': `${CONDITION_ID}-hint`,
  } as const;
  const field = (hint: string, control: ReactElement): ReactElement => (
    <Field id={CONDITION_ID} label={TYPES[type].operand} hint={fault ? <Fault>{fault}</Fault> : hint}>
      {control}
    </Field>
  );

  if (type === 'duration') {
    return (
      <div className={styles.pair} data-even>
        {field(
          'From the first activity to the last.',
          <Input
            {...input}
            inputMode="decimal"
            value={draft.time}
            onChange={({ target }) => onChange({ time: target.value })}
          />,
        )}
        <Field id="goal-unit" label="Unit">
          <Select
            id="goal-unit"
            virtual={false}
            options={UNIT_OPTIONS}
            value={draft.unit}
            onChange={(unit) => onChange({ unit })}
          />
        </Field>
      </div>
    );
  }

  const key = TEXT_FIELD[type];
  const isPattern = type !== 'css_click' && operator === 'regex';
  const text = field(
    isPattern ? 'A regular expression in RE2 syntax. It may match any part.' : HINTS[key],
    key === 'event_name' ? (
      <EventPicker
        project={project}
        id={CONDITION_ID}
        status={status}
        value={draft[key]}
        onChange={(name) => onChange({ [key]: name })}
      />
    ) : (
      <Input
        {...input}
        placeholder={EXAMPLES[key]}
        value={draft[key]}
        onChange={({ target }) => onChange({ [key]: target.value })}
      />
    ),
  );
  if (type === 'css_click') return text;
  return (
    <div className={styles.pair}>
      <Field id="goal-operator" label="Operator">
        <Select
          id="goal-operator"
          virtual={false}
          listHeight={400}
          options={OPERATOR_OPTIONS}
          value={operator}
          onChange={(chosen) => onChange({ operator: chosen })}
        />
      </Field>
      {needsValue(operator) && text}
    </div>
  );
}
