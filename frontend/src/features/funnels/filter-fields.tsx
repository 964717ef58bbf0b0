import { CloseOutlined } from '@ant-design/icons';
import { Button, Select } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import type { Dimension, FilterOperator } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { OPERATOR_OPTIONS } from '../../common/dimensions/filter-words';
import { ValueInput } from '../../common/dimensions/value-input';
import { valueLabel } from '../../common/dimensions/value-label';
import type { ReportQuery } from '../../common/reports/use-report';
import type { GoalChoice } from '../../common/reports/use-goal-choice';
import type { DraftFilter } from './draft';
import styles from './editor.module.css';
import { goalName, listsGoals } from './words';

const EXAMPLES: Partial<Record<Dimension, string>> = { page: '/pricing', event_name: 'signup' };

interface Props {
  /** Such as "Step 2". It starts the names of the fields. */
  label: string;
  query: ReportQuery;
  goals: GoalChoice['goals'];
  filter: DraftFilter;
  onChange: (filter: DraftFilter) => void;
  /** The field that picks the dimension. */
  children: ReactNode;
}

/** One test on a step's event: a dimension, an operator, and values of which any will do. */
export function FilterFields({ label, query, goals, filter, onChange, children }: Props): ReactElement {
  const { dimension, operator, values } = filter;
  const setValues = (next: DraftFilter['values']): void => onChange({ ...filter, values: next });

  // A goal's id means nothing as text, nor does text as a goal.
  function setOperator(next: FilterOperator): void {
    const changed = { ...filter, operator: next };
    onChange(listsGoals(changed) === listsGoals(filter) ? changed : { ...changed, values: [''] });
  }

  function field(known: Dimension, value: string | null, index: number): ReactElement {
    const common = {
      'aria-label': index === 0 ? `${label} value` : `${label} value ${index + 1}`,
      onChange: (next: string) => setValues(values.with(index, next)),
    };
    if (!listsGoals(filter)) {
      const placeholder = value === null ? valueLabel(known, null) : (EXAMPLES[known] ?? 'Value');
      return (
        <ValueInput
          {...common}
          query={query}
          dimension={known}
          value={value ?? ''}
          placeholder={placeholder}
        />
      );
    }
    return (
      <Select
        {...common}
        showSearch={{ optionFilterProp: 'label' }}
        placeholder="Choose a goal"
        notFoundContent="No such active goal. Goals are added in the site's settings."
        value={value || undefined}
        options={goals?.map(({ id, name }) => ({ value: id, label: name }))}
        labelRender={() => goalName(value, goals)}
      />
    );
  }

  return (
    <div className={styles.filter}>
      {children}
      <Select
        aria-label={`${label} operator`}
        popupMatchSelectWidth={false}
        options={OPERATOR_OPTIONS}
        value={operator}
        onChange={setOperator}
      />
      {dimension &&
        values.map((value, index) => (
          <div key={index} className={styles.value}>
            {field(dimension, value, index)}
            {index > 0 ? (
              <Button
                type="text"
                aria-label={`Remove ${label} value ${index + 1}`}
                icon={<CloseOutlined aria-hidden />}
                onClick={() => setValues(values.toSpliced(index, 1))}
              />
            ) : (
              <Button
                type="text"
                aria-label={`Or another value for ${label}`}
                disabled={values.length >= LIMITS.filterValues}
                onClick={() => setValues([...values, ''])}
              >
                or
              </Button>
            )}
          </div>
        ))}
    </div>
  );
}
