import { Select } from 'antd';
import { DateTime } from 'luxon';
import { useEffect, useState, type ReactElement } from 'react';
import { Field } from '../ui/field';
import { OptionLabel } from '../ui/option-label';
import styles from './zone-field.module.css';
import { matchesZone, zoneOptions, type ZoneOption } from './zones';

function Clock({ zone }: { zone: string }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <strong className={styles.clock}>
      {DateTime.fromMillis(now, { zone, locale: 'en-US' }).toFormat('ccc HH:mm:ss')}
    </strong>
  );
}

interface Props {
  value: string;
  disabled?: boolean;
  onChange: (zone: string) => void;
}

export function ZoneField({ value, disabled, onChange }: Props): ReactElement {
  const [options] = useState(() => zoneOptions(value));
  const hint = (
    <>
      Days in your reports begin at midnight in this zone. It is now <Clock zone={value} /> there.
    </>
  );
  return (
    <Field id="timezone" label="Timezone" hint={hint}>
      <Select<string, ZoneOption>
        id="timezone"
        size="large"
        value={value}
        disabled={disabled}
        onChange={onChange}
        options={options}
        notFoundContent="No timezone found. Try a large city nearby."
        showSearch={{ filterOption: (typed, option) => option !== undefined && matchesZone(typed, option) }}
        labelRender={({ label }) => `${label} (${options.find((zone) => zone.value === value)?.offset})`}
        optionRender={({ data }) => <OptionLabel aside={data.offset}>{data.label}</OptionLabel>}
      />
    </Field>
  );
}
