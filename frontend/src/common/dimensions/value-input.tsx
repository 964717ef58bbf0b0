import type { AutoCompleteProps } from 'antd';
import { useState, type ReactElement } from 'react';
import type { Breakdown } from '../../../../shared/api/reports';
import type { Dimension } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { shortCount } from '../format';
import { useReport, type ReportQuery } from '../reports/use-report';
import { OptionLabel } from '../ui/option-label';
import { SuggestInput } from '../ui/suggest-input';
import { useSettled } from '../use-settled';

interface Props extends AutoCompleteProps<string> {
  query: ReportQuery;
  dimension: Dimension;
  value: string;
}

/** Free text, with the most visited values of a dimension that contain it. They are asked for once it has the focus. */
export function ValueInput({ query, dimension, value, ...rest }: Props): ReactElement {
  const [wanted, setWanted] = useState(false);
  const typed = value.trim().toLowerCase();
  const search = useSettled(typed.slice(0, LIMITS.patternLength));
  const { data } = useReport(query, ['values', wanted && [dimension, search]], async ({ ask }) =>
    wanted ? ask<Breakdown>('breakdown', { dimension, search, limit: 20 }) : null,
  );
  const options = (data?.dimension === dimension ? data.rows : [])
    .filter((row) => row.value?.toLowerCase().includes(typed))
    .map((row) => ({
      value: row.value,
      label: <OptionLabel aside={shortCount(row.visitors)}>{row.value}</OptionLabel>,
    }));
  return <SuggestInput {...rest} value={value} options={options} onFocus={() => setWanted(true)} />;
}
