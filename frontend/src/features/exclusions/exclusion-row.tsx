import { DeleteOutlined } from '@ant-design/icons';
import { Button, Switch } from 'antd';
import type { ReactElement } from 'react';
import type { Exclusion } from '../../../../shared/api/exclusions';
import { messageOf } from '../../common/api/client';
import { formatCount } from '../../common/format';
import { Ago } from '../../common/ui/ago';
import { IconTile } from '../../common/ui/icon-tile';
import { Row } from '../../common/ui/rows';
import { useToast } from '../../common/ui/use-toast';
import { useAction } from '../../common/use-action';
import styles from './exclusions.module.css';
import { effectOf, KINDS } from './kinds';
import type { Exclusions } from './use-exclusions';

interface Props {
  exclusion: Exclusion;
  turn: Exclusions['turn'];
  onDelete: () => void;
}

export function ExclusionRow({ exclusion, turn, onDelete }: Props): ReactElement {
  const { value, is_active, dropped, last_dropped_at } = exclusion;
  const { label, Icon } = KINDS[exclusion.exclusion_type];
  const { run, pending } = useAction();
  const toast = useToast();
  const flip = (on: boolean): void =>
    run(() =>
      turn(exclusion, on).then(
        () => toast('success', `Exclusion turned ${on ? 'on' : 'off'}`),
        (error) => toast('error', 'Failed to update the exclusion', messageOf(error)),
      ),
    );
  return (
    <Row
      icon={<IconTile Icon={Icon} label={label} />}
      title={<code className={styles.value}>{is_active ? value : <s>{value}</s>}</code>}
      detail={effectOf(exclusion)}
    >
      <p className={styles.count}>
        {formatCount(dropped)} {dropped === 1 ? 'event' : 'events'} dropped
        {last_dropped_at && (
          <small>
            the latest <Ago at={last_dropped_at} />
          </small>
        )}
      </p>
      <Switch aria-label={`Exclude ${value}`} checked={is_active} aria-busy={pending} onChange={flip} />
      <Button
        type="text"
        aria-label={`Delete ${value}`}
        icon={<DeleteOutlined aria-hidden />}
        onClick={onDelete}
      />
    </Row>
  );
}
