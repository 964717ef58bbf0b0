import { Button } from 'antd';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Import } from '../../../../shared/api/imports';
import { IMPORT_SOURCES, type ImportStatus } from '../../../../shared/imports';
import { counted, formatDays } from '../../common/phrases';
import { Ago } from '../../common/ui/ago';
import { ConfirmDialog } from '../../common/ui/confirm-dialog';
import { IconTile } from '../../common/ui/icon-tile';
import { Pill } from '../../common/ui/pill';
import { Row } from '../../common/ui/rows';
import styles from './imports.module.css';
import { Progress } from './progress';
import { GUIDES } from './sources';

const LABELS: Record<ImportStatus, string> = {
  reading: 'Reading',
  ready: 'Not imported yet',
  importing: 'Importing',
  done: 'Imported',
  failed: 'Failed',
  undoing: 'Removing',
};

function detailOf({
  source,
  status,
  progress,
  preview,
  message,
  events_added,
  created_at,
}: Import): ReactNode {
  const { tool, kind } = IMPORT_SOURCES[source];
  if (status === 'failed') return <span className={styles.fault}>{message}</span>;
  if (status !== 'ready' && status !== 'done')
    return <Progress label={message ?? `${LABELS[status]} ${tool} history`} share={progress} />;
  const content =
    kind === 'totals'
      ? 'daily totals'
      : status === 'done'
        ? counted(events_added, 'new event')
        : 'raw events';
  return (
    <>
      {tool}, {content} · {formatDays(preview!.first_day, preview!.last_day)} · <Ago at={created_at} />
    </>
  );
}

interface Props {
  state: Import;
  onReview: () => void;
  onUndo: () => Promise<unknown>;
}

export function ImportRow({ state, onReview, onUndo }: Props): ReactElement {
  const { name, source, status } = state;
  const [isAsking, setAsking] = useState(false);
  const { Icon } = GUIDES[source];
  const isStarted = status === 'importing' || status === 'done';
  const verb = isStarted ? 'Undo' : 'Discard';
  const outcome =
    IMPORT_SOURCES[source].kind === 'totals'
      ? `The daily totals of ${name} are removed. Any that they replaced come back.`
      : `The events that ${name} added are removed, with their revenue. Footfall’s own stay.`;
  return (
    <Row
      icon={<IconTile Icon={Icon} look="brand" />}
      title={
        <>
          {name} <Pill good={status === 'done'}>{LABELS[status]}</Pill>
        </>
      }
      detail={detailOf(state)}
    >
      {(status === 'ready' || status === 'failed') && (
        <Button size="small" type={status === 'ready' ? 'primary' : 'default'} onClick={onReview}>
          Review
        </Button>
      )}
      {status !== 'undoing' && (
        <Button size="small" onClick={() => setAsking(true)}>
          {verb}
        </Button>
      )}
      {isAsking && (
        <ConfirmDialog
          title={`${verb} this import?`}
          verb={`${verb} import`}
          onConfirm={onUndo}
          onClose={() => setAsking(false)}
        >
          <p>
            {isStarted ? outcome : `Nothing of ${name} has been counted. What was read of it is deleted.`}
          </p>
        </ConfirmDialog>
      )}
    </Row>
  );
}
