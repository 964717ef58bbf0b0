import {
  CheckCircleOutlined,
  HistoryOutlined,
  SafetyCertificateOutlined,
  WarningOutlined,
} from '@ant-design/icons';
import { Button, Progress } from 'antd';
import type { ReactElement } from 'react';
import type { Replay } from '../../../../shared/api/replays';
import { counted } from '../../common/format';
import { formatDays } from '../../common/phrases';
import { Ago } from '../../common/ui/ago';
import { IconTile } from '../../common/ui/icon-tile';
import { Pill } from '../../common/ui/pill';
import { Row } from '../../common/ui/rows';
import styles from './replay.module.css';

const KINDS: Record<Replay['kind'], string> = {
  rebuild: 'Replay',
  verify: 'Verification',
  mend: 'Mending',
  spam: 'Spam deletion',
};

function rangeOf({ from, to }: Replay): string {
  if (from) return to ? formatDays(from, to) : `Since ${formatDays(from)}`;
  return to ? `Up to ${formatDays(to)}` : 'All time';
}

function stateOf({ kind, phase, progress, enrich, failure, finished_at, outcome }: Replay): string {
  if (failure) return `A step failed, and will be tried again: ${failure}`;
  if (!finished_at)
    return progress === 0
      ? 'Waiting for its turn.'
      : `${kind === 'verify' ? 'Comparing' : 'Rebuilding'} ${phase}.`;
  if (kind !== 'verify')
    return `Rebuilt ${counted(outcome.days, 'day')}.${enrich ? ` Enriching again changed ${counted(outcome.events, 'event')}.` : ''}`;
  const skipped =
    outcome.skipped > 0 ? ` ${counted(outcome.skipped, 'bucket')} could not be compared yet.` : '';
  const verdict =
    outcome.differing === 0
      ? 'All agree with the log.'
      : `Found ${counted(outcome.differing, 'difference')}.`;
  return `Compared ${counted(outcome.checked, 'bucket')}. ${verdict}${skipped}`;
}

function iconOf({ kind, failure, finished_at, outcome }: Replay): ReactElement {
  if (failure || outcome.differing > 0) return <IconTile Icon={WarningOutlined} look="bad" />;
  if (finished_at) return <IconTile Icon={CheckCircleOutlined} look="good" />;
  const Icon = kind === 'verify' ? SafetyCertificateOutlined : HistoryOutlined;
  return <IconTile Icon={Icon} />;
}

export function ReplayRow({ replay, onShow }: { replay: Replay; onShow: () => void }): ReactElement {
  const { site, kind, progress, outcome, created_at, finished_at } = replay;
  const title = (
    <>
      {site.name} <Pill>{KINDS[kind]}</Pill>
    </>
  );
  const detail = (
    <>
      {rangeOf(replay)}, started <Ago at={created_at} />. {stateOf(replay)}
    </>
  );
  return (
    <Row icon={iconOf(replay)} title={title} detail={detail}>
      {!finished_at && (
        <div className={styles.progress}>
          <Progress
            aria-label={`${KINDS[kind]} of ${site.name}`}
            percent={Math.floor(100 * progress)}
            strokeColor="var(--brand)"
          />
        </div>
      )}
      {finished_at && outcome.differing > 0 && <Button onClick={onShow}>Show differences</Button>}
    </Row>
  );
}
