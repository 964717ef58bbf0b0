import { Select } from 'antd';
import { DateTime } from 'luxon';
import { useEffect, useState, type ReactElement } from 'react';
import { Field } from '../../common/ui/field';
import styles from './wizard.module.css';
import { matchesZone, zoneOptions, type ZoneOption } from './zones';

function Clock({ zone }: { zone: string }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <strong>{DateTime.fromMillis(now, { zone, locale: 'en-US' }).toFormat('ccc HH:mm:ss')}</strong>;
}

export function ZoneField({
  value,
  onChange,
}: {
  value: string;
  onChange: (zone: string) => void;
}): ReactElement {
  const [options] = useState(zoneOptions);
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
        onChange={onChange}
        options={options}
        notFoundContent="No timezone found. Try a large city nearby."
        showSearch={{ filterOption: (typed, option) => option !== undefined && matchesZone(typed, option) }}
        labelRender={({ label }) => `${label} (${options.find((zone) => zone.value === value)?.offset})`}
        optionRender={({ data }) => (
          <span className={styles.option}>
            <span className="ellipsis">{data.label}</span>
            <span>{data.offset}</span>
          </span>
        )}
      />
    </Field>
  );
}
