import type { ReactElement, ReactNode } from 'react';
import styles from './field.module.css';

interface Props {
  /** The control's id. The hint's is `ID-hint`. */
  id: string;
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}

export function Field({ id, label, hint, children }: Props): ReactElement {
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children}
      {hint && <p id={`${id}-hint`}>{hint}</p>}
    </div>
  );
}
