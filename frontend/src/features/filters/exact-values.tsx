import { Select } from 'antd';
import countries from 'i18n-iso-countries/codes.json';
import { useState, type ReactElement } from 'react';
import type { Breakdown } from '../../../../shared/api/reports';
import { scopeOf, type Dimension, type Filter } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { isCoded, valueLabel } from '../../common/dimensions/value-label';
import { shortCount } from '../../common/format';
import { useReport, type ReportQuery } from '../../common/reports/use-report';
import { Field } from '../../common/ui/field';
import { useSettled } from '../../common/use-settled';
import styles from './dialogs.module.css';

type Value = Filter['values'][number];

const SUGGESTIONS = 50;
/** The list gives typed text back as it is. This mark, which no stored value has, tells a chosen one apart. */
const CHOSEN = '\0';
const keyOf = (value: Value): string => CHOSEN + JSON.stringify(value);

interface Props {
  query: ReportQuery;
  dimension: Dimension;
  values: Value[];
  onChange: (values: Value[]) => void;
}

/** Whole values: picked from those that the range holds, or typed. */
export function ExactValues({ query, dimension, values, onChange }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const [listOpen, setListOpen] = useState(false);
  const settled = useSettled(typed.trim().slice(0, LIMITS.patternLength));
  // The server knows "DE" and not "Germany", so coded values are searched here.
  const search = isCoded(dimension) ? '' : settled;
  const limit = isCoded(dimension) ? LIMITS.breakdownRows : SUGGESTIONS;
  const { data, failure, outdated } = useReport(query, ['suggestions', dimension, search], ({ ask }) =>
    ask<Breakdown>('breakdown', { dimension, search, limit }),
  );

  const visitors = new Map(
    data?.dimension === dimension ? data.rows.map((row) => [row.value, row.visitors]) : [],
  );
  const known = [...new Set([...visitors.keys(), ...(scopeOf(dimension) === 'event' ? [] : [null])])];
  const optionOf = (value: Value): { value: string; label: string } => ({
    value: keyOf(value),
    label: valueLabel(dimension, value),
  });
  const options = known
    .filter((value) =>
      `${valueLabel(dimension, value)} ${value ?? ''}`.toLowerCase().includes(typed.trim().toLowerCase()),
    )
    .map((value) => ({ ...optionOf(value), visitors: visitors.get(value) }));

  /** A typed name, such as "germany" or "direct/none", means the value that it labels. */
  function valueOf(key: string): Value {
    if (key.startsWith(CHOSEN)) return JSON.parse(key.slice(CHOSEN.length)) as Value;
    const text = key.trim();
    if (known.includes(text)) return text;
    const named = [...known, ...(dimension === 'country' ? countries.map(([code]) => code!) : [])].find(
      (value) =>
        [value, valueLabel(dimension, value)].some((name) => name?.toLowerCase() === text.toLowerCase()),
    );
    return named === undefined ? text : named;
  }

  return (
    <Field
      id="filter-values"
      label="Values"
      hint={failure ? `No suggestions. ${failure}` : 'Pick or type one or more. Any of them counts.'}
    >
      <Select
        id="filter-values"
        aria-describedby="filter-values-hint"
        mode="tags"
        labelInValue
        open={listOpen}
        onOpenChange={setListOpen}
        placeholder="Search or type a value"
        maxCount={LIMITS.filterValues}
        loading={!failure && (!data || outdated)}
        showSearch={{ filterOption: false, onSearch: setTyped }}
        options={options}
        optionRender={({ data: option }) => (
          <span className={styles.option}>
            <bdi className="ellipsis">{option.label}</bdi>
            {option.visitors !== undefined && <small>{shortCount(option.visitors)}</small>}
          </span>
        )}
        value={values.map(optionOf)}
        onChange={(chosen) => {
          setTyped('');
          // Left open, the list would cover Apply.
          setListOpen(false);
          onChange([
            ...new Set(chosen.filter(({ value }) => value.trim()).map(({ value }) => valueOf(value))),
          ]);
        }}
        onBlur={() => setTyped('')}
      />
    </Field>
  );
}
