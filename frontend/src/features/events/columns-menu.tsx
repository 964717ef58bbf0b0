import { TableOutlined } from '@ant-design/icons';
import { Button, Checkbox, Popover } from 'antd';
import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { COLUMNS, DEFAULT_COLUMNS, LABELS, type Column } from './columns';
import styles from './events.module.css';

interface Props {
  columns: Column[];
  onChange: (columns: Column[]) => void;
}

export function ColumnsMenu({ columns, onChange }: Props): ReactElement {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const first = useRef<HTMLButtonElement>(null);

  function closeOnEscape({ key }: KeyboardEvent): void {
    if (key !== 'Escape') return;
    setOpen(false);
    button.current?.focus();
  }

  const menu = (
    <div role="dialog" aria-label="Columns" className={styles.columns} onKeyDown={closeOnEscape}>
      <div>
        <Button ref={first} size="small" onClick={() => onChange(COLUMNS)}>
          Show all
        </Button>
        <Button size="small" onClick={() => onChange(DEFAULT_COLUMNS)}>
          Reset
        </Button>
      </div>
      <ul>
        {COLUMNS.map((column) => {
          const shown = columns.includes(column);
          return (
            <li key={column}>
              <Checkbox
                checked={shown}
                disabled={shown && columns.length === 1}
                onChange={() =>
                  onChange(shown ? columns.filter((each) => each !== column) : [...columns, column])
                }
              >
                {LABELS[column]}
              </Checkbox>
            </li>
          );
        })}
      </ul>
    </div>
  );

  return (
    <Popover
      trigger="click"
      placement="bottom"
      arrow={false}
      open={open}
      onOpenChange={setOpen}
      afterOpenChange={(shown) => shown && first.current?.focus({ preventScroll: true })}
      destroyOnHidden
      content={menu}
      styles={{ container: { padding: 0, boxShadow: 'var(--shadow-raised)' } }}
    >
      <Button ref={button} icon={<TableOutlined aria-hidden />} aria-haspopup="dialog" aria-expanded={open}>
        Columns
      </Button>
    </Popover>
  );
}
