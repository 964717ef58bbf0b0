import { useState, type ReactElement } from 'react';
import type { Project } from '../../../../shared/api/projects';
import { formatCount } from '../../common/format';
import { OptionLabel } from '../../common/ui/option-label';
import { SuggestInput } from '../../common/ui/suggest-input';
import { useRecent } from './use-goals';

const SHOWN = 10;

interface Props {
  project: Project;
  id: string;
  value: string;
  status?: 'error';
  onChange: (name: string) => void;
}

/** Offers the site's recent events, and takes any other name too. */
export function EventPicker({ project, value, ...props }: Props): ReactElement {
  const { data = [] } = useRecent(project, 'event_name');
  const [isOpen, setOpen] = useState(false);
  const typed = value.trim().toLowerCase();
  const options = data
    .filter((row) => row.value?.toLowerCase().includes(typed))
    .slice(0, SHOWN)
    .map((row) => ({
      value: row.value!,
      label: <OptionLabel aside={formatCount(row.events_count ?? 0)}>{row.value}</OptionLabel>,
    }));
  return (
    <SuggestInput
      {...props}
      value={value}
      options={options}
      open={isOpen && options.length > 0}
      onOpenChange={setOpen}
      virtual={false}
      listHeight={400}
      placeholder="Search or type a name"
      aria-describedby={`${props.id}-hint`}
      aria-invalid={props.status === 'error'}
    />
  );
}
