import { CalendarOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useRef, useState, type ReactElement } from 'react';
import { serverNow } from '../api/server-clock';
import {
  inZone,
  PRESET_NAMES,
  presetOf,
  PRESETS,
  rangeOf,
  timeframeLabel,
  type Preset,
  type Timeframe,
} from '../reports/timeframe';
import { Caret } from '../ui/caret';
import { ChoiceMenu, type Choice } from '../ui/choice-menu';
import { useKeydown } from '../use-keydown';
import styles from './pickers.module.css';
import { DatesPrompt } from './dates-prompt';

type Entry = Preset | 'custom' | 'compare';
const ENTRIES = [
  ...PRESET_NAMES.map((value) => ({ value: value as Entry, ...PRESETS[value] })),
  { value: 'custom' as Entry, label: 'Custom date', shortcut: 'U' },
  { value: 'compare' as Entry, label: 'Compare', shortcut: 'C' },
];
const STARTS_GROUP: Entry[] = ['24h', '3m', 'custom'];
const choicesFor = (entries: typeof ENTRIES, comparing: boolean): (Choice<Entry> | null)[] =>
  entries.flatMap(({ value, label, shortcut }) => [
    ...(STARTS_GROUP.includes(value) ? [null] : []),
    {
      value,
      label: value === 'compare' && comparing ? 'Stop comparing' : label,
      extra: (
        <kbd aria-hidden className={styles.key}>
          {shortcut}
        </kbd>
      ),
    },
  ]);

interface Props {
  timeframe: Timeframe;
  timezone: string;
  onChange: (timeframe: Timeframe) => void;
  comparing: boolean;
  /** Without it, no comparison is offered. */
  onToggleComparison?: () => void;
}

export function TimeframePicker({
  timeframe,
  timezone,
  onChange,
  comparing,
  onToggleComparison,
}: Props): ReactElement {
  const [calendarOpen, setCalendarOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const now = inZone(serverNow(), timezone);
  const entries = ENTRIES.filter(({ value }) => value !== 'compare' || onToggleComparison);
  const label = timeframeLabel(timeframe, now);

  function choose(entry: Entry): void {
    if (entry === 'custom') setCalendarOpen(true);
    else if (entry === 'compare') onToggleComparison?.();
    else onChange(entry);
  }

  useKeydown((event) => {
    const busy = (event.target as Element).closest('input:not([type=radio]), textarea, [role=dialog]');
    if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const entry = entries.find(({ shortcut }) => shortcut === event.key.toUpperCase());
    if (!entry) return;
    event.preventDefault();
    choose(entry.value);
  });

  return (
    <>
      <ChoiceMenu
        choices={choicesFor(entries, comparing)}
        value={presetOf(timeframe) ?? 'custom'}
        onChange={choose}
      >
        <Button
          ref={button}
          className={styles.timeframe}
          aria-label={`Date range: ${label}`}
          icon={<CalendarOutlined aria-hidden />}
        >
          <span className="ellipsis">{label}</span>
          <Caret />
        </Button>
      </ChoiceMenu>
      {calendarOpen && (
        <DatesPrompt
          title="Custom date"
          range={rangeOf(timeframe, now)}
          now={now}
          opener={button}
          onClose={() => setCalendarOpen(false)}
          onChoose={onChange}
        />
      )}
    </>
  );
}
