import { CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Input } from 'antd';
import type { ReactElement } from 'react';
import { LIMITS } from '../../../../shared/limits';
import { Field } from '../../common/ui/field';
import styles from './dialogs.module.css';

interface Props {
  label: string;
  hint: string;
  texts: string[];
  onChange: (texts: string[]) => void;
}

/** Parts of values, or patterns: a line of free text for each. */
export function PartialValues({ label, hint, texts, onChange }: Props): ReactElement {
  const lines = texts.length > 0 ? texts : [''];
  return (
    <Field id="filter-text" label={label} hint={hint}>
      {lines.map((text, index) => (
        <div key={index} className={styles.line}>
          <Input
            {...(index === 0
              ? { id: 'filter-text' }
              : { 'aria-label': `${label} ${index + 1}`, autoFocus: !text })}
            aria-describedby="filter-text-hint"
            autoComplete="off"
            spellCheck={false}
            value={text}
            onChange={(event) => onChange(lines.with(index, event.target.value))}
          />
          {lines.length > 1 && (
            <Button
              type="text"
              aria-label={`Remove line ${index + 1}`}
              icon={<CloseOutlined aria-hidden />}
              onClick={() => onChange(lines.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {lines.length < LIMITS.filterValues && (
        <Button
          type="text"
          size="small"
          className={styles.more}
          icon={<PlusOutlined aria-hidden />}
          onClick={() => onChange([...lines, ''])}
        >
          Or another
        </Button>
      )}
    </Field>
  );
}
