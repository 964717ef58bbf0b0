import type { ReactElement } from 'react';
import type { PropertyList } from '../../../../shared/api/properties';
import { useReport, type ReportQuery } from '../../common/reports/use-report';
import { Field } from '../../common/ui/field';
import { SuggestInput } from '../../common/ui/suggest-input';

interface Props {
  query: ReportQuery;
  name: string;
  onChange: (name: string) => void;
}

/** A property's name: one that the range holds, or any other. */
export function PropertyField({ query, name, onChange }: Props): ReactElement {
  const { data, failure } = useReport(query, ['properties'], ({ ask }) => ask<PropertyList>('properties'));
  const options = data?.properties
    .map((property) => ({ value: property.name }))
    .filter(({ value }) => value.toLowerCase().includes(name.trim().toLowerCase()));
  return (
    <Field id="filter-property" label="Property name" hint={failure && `No suggestions. ${failure}`}>
      <SuggestInput
        id="filter-property"
        placeholder="plan"
        options={options}
        value={name}
        onChange={onChange}
      />
    </Field>
  );
}
