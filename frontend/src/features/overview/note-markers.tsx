import { PushpinFilled } from '@ant-design/icons';
import { Tooltip } from 'antd';
import type { ReactElement } from 'react';
import type { Note } from '../../../../shared/api/notes';
import { noteDay } from './note-places';
import styles from './notes.module.css';
import type { Plot } from './use-plot';

const MOST_SHOWN = 4;

interface Props {
  places: Map<number, Note[]>;
  plot: Plot;
  onOpen: (note: Note) => void;
}

/** The pins above the chart, each with a line down to its bucket. */
export function NoteMarkers({ places, plot, onOpen }: Props): ReactElement[] {
  return [...places].map(([index, notes]) => {
    const shown = notes.slice(0, MOST_SHOWN);
    const details = (
      <div className={styles.details}>
        {shown.map((note) => (
          <p key={note.id}>
            <strong>{noteDay(note)}</strong> {note.text}
          </p>
        ))}
        {notes.length > shown.length && <p>And {notes.length - shown.length} more</p>}
      </div>
    );
    return (
      <div
        key={notes[0]!.id}
        className={styles.marker}
        style={{ left: plot.first + index * plot.step, top: plot.top, height: plot.bottom - plot.top }}
      >
        <Tooltip title={details} trigger={['hover', 'focus']} destroyOnHidden>
          <button
            type="button"
            aria-label={shown.map((note) => `Note on ${noteDay(note)}: ${note.text}`).join('; ')}
            onClick={() => onOpen(notes[0]!)}
          >
            {notes.length > 1 ? notes.length : <PushpinFilled aria-hidden />}
          </button>
        </Tooltip>
      </div>
    );
  });
}
