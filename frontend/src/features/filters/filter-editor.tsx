import { Alert, Button, Modal, Select } from 'antd';
import { useRef, useState, type FormEvent, type ReactElement } from 'react';
import {
  isDimension,
  isPropertyDimension,
  PROPERTY_PREFIX,
  type Filter,
  type FilterOperator,
} from '../../../../shared/catalogue';
import { isExact, OPERATOR_OPTIONS } from '../../common/dimensions/filter-words';
import { dimensionLabel, isCoded } from '../../common/dimensions/value-label';
import { useAudience } from '../../common/reports/audience';
import type { ReportContext, ReportQuery } from '../../common/reports/use-report';
import { Field } from '../../common/ui/field';
import { useAction } from '../../common/use-action';
import { useReportContext } from '../../common/use-report-context';
import { useSettled } from '../../common/use-settled';
import styles from './dialogs.module.css';
import { SUBJECT_GROUPS, type Subject } from './dimension-groups';
import { ExactValues } from './exact-values';
import { focusOnOpen } from './focus-on-open';
import { PartialValues } from './partial-values';
import { PropertyField } from './property-field';

const BLANK: Filter = { dimension: 'page', operator: 'is', values: [] };

/** Only the server knows which patterns it takes. A minute's report is the cheapest way to ask. */
async function check({ ask, now }: ReportContext, filter: Filter): Promise<void> {
  await ask(
    'summary',
    { filters: JSON.stringify([filter]) },
    { from: now.minus({ minutes: 1 }), to: now },
  ).catch((error: Error) => {
    error.message = error.message.replace(
      /filters\.0\.values\.(\d+)/g,
      (_, place: string) => `“${filter.values[Number(place)]}”`,
    );
    throw error;
  });
}

interface Props {
  /** With the other filters, which narrow the suggestions. */
  query: ReportQuery;
  filter?: Filter;
  onApply: (filter: Filter) => void;
  onClose: () => void;
}

export default function FilterEditor({ query, filter, onApply, onClose }: Props): ReactElement {
  const first = filter ?? BLANK;
  const [open, setOpen] = useState(true);
  const [subject, setSubject] = useState<Subject>(
    isPropertyDimension(first.dimension) ? PROPERTY_PREFIX : first.dimension,
  );
  const [property, setProperty] = useState(
    isPropertyDimension(first.dimension) ? dimensionLabel(first.dimension) : '',
  );
  const [operator, setOperator] = useState<FilterOperator>(first.operator);
  const [values, setValues] = useState(first.values);
  const [incomplete, setIncomplete] = useState<string | null>(null);
  const context = useReportContext(query);
  const { run, pending, failure } = useAction();
  const { sees } = useAudience();
  const subjects = SUBJECT_GROUPS.map((group) => ({
    ...group,
    options: group.options.filter(({ value }) => sees(value)),
  }));

  const named = (name: string): string => (subject === PROPERTY_PREFIX ? subject + name.trim() : subject);
  const dimension = named(property);
  const suggestedFor = named(useSettled(property));
  const texts = values.filter((value) => value !== null);

  // A check that answers after Cancel must apply nothing.
  const closed = useRef(false);
  function close(): void {
    closed.current = true;
    setOpen(false);
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    // White space can be part of a pattern.
    const given = isExact(operator)
      ? values
      : texts.filter((text) => text.trim()).map((text) => (operator === 'regex' ? text : text.trim()));
    if (!isDimension(dimension)) return setIncomplete('Enter the name of the property.');
    if (given.length === 0) return setIncomplete('Enter at least one value.');
    setIncomplete(null);
    const next = { dimension, operator, values: [...new Set(given)] };
    run(async () => {
      if (context) await check(context, next);
      if (closed.current) return;
      onApply(next);
      close();
    });
  }

  const codes =
    isDimension(dimension) && isCoded(dimension) ? ' It is compared with codes, such as DE or de-DE.' : '';
  return (
    <Modal
      open={open}
      title={filter ? 'Edit filter' : 'Add filter'}
      footer={null}
      mask={{ closable: false }}
      onCancel={close}
      afterClose={onClose}
      afterOpenChange={focusOnOpen('filter-dimension')}
    >
      <form className={styles.form} onSubmit={submit}>
        <div className={styles.pair}>
          <Field id="filter-dimension" label="Dimension">
            <Select<Subject>
              id="filter-dimension"
              showSearch={{ optionFilterProp: 'label' }}
              options={subjects}
              value={subject}
              onChange={(next) => {
                setSubject(next);
                setValues([]);
              }}
            />
          </Field>
          <Field id="filter-operator" label="Operator">
            <Select id="filter-operator" options={OPERATOR_OPTIONS} value={operator} onChange={setOperator} />
          </Field>
        </div>
        {subject === PROPERTY_PREFIX && (
          <PropertyField query={query} name={property} onChange={setProperty} />
        )}
        {!isExact(operator) && (
          <PartialValues
            label={operator === 'regex' ? 'Pattern' : 'Text'}
            hint={
              (operator === 'regex'
                ? 'A regular expression (RE2), such as ^/blog/. Case matters.'
                : 'Case is ignored.') + codes
            }
            texts={texts}
            onChange={setValues}
          />
        )}
        {isExact(operator) && isDimension(suggestedFor) && (
          <ExactValues query={query} dimension={suggestedFor} values={values} onChange={setValues} />
        )}
        {(incomplete ?? failure) && <Alert type="error" title={incomplete ?? failure} />}
        <div className={styles.line}>
          <Button onClick={close}>Cancel</Button>
          <Button type="primary" htmlType="submit" loading={pending}>
            Apply
          </Button>
        </div>
      </form>
    </Modal>
  );
}
