import { MoreOutlined } from '@ant-design/icons';
import { Button, Switch } from 'antd';
import { useState, type ReactElement } from 'react';
import type { Integration, IntegrationChange, SigningSecret } from '../../../../shared/api/integrations';
import { messageOf, request } from '../../common/api/client';
import { counted } from '../../common/phrases';
import { ConfirmDialog } from '../../common/ui/confirm-dialog';
import { IconTile } from '../../common/ui/icon-tile';
import { MenuButton } from '../../common/ui/menu-button';
import { Row } from '../../common/ui/rows';
import { useToast } from '../../common/ui/use-toast';
import { DeliveryDialog, Status } from './delivery-dialog';
import { IntegrationDialog } from './integration-dialog';
import styles from './integrations.module.css';
import { serviceOf, TOPIC_LABELS } from './services';

interface Props {
  path: string;
  integration: Integration;
  reload: () => Promise<unknown>;
  onSecret: (secret: string) => void;
}

export function IntegrationRow({ path, integration, reload, onSecret }: Props): ReactElement {
  const { name, host, kind, topics, is_active, stopped_because, skipped, last_delivery } = integration;
  const [dialog, setDialog] = useState<'edit' | 'log' | 'rotate' | 'remove' | null>(null);
  const toast = useToast();
  const service = serviceOf(integration);
  const close = (): void => setDialog(null);

  async function change(fields: IntegrationChange): Promise<void> {
    await request('PATCH', path, fields);
    await reload();
    toast('success', 'Integration updated');
    close();
  }
  async function remove(): Promise<void> {
    await request('DELETE', path);
    toast('success', 'Integration removed');
    await reload();
  }
  const rotate = async (): Promise<void> =>
    onSecret((await request<SigningSecret>('POST', `${path}/secret`)).secret);

  const items = [
    { key: 'edit', label: 'Edit', onClick: () => setDialog('edit') },
    ...(kind === 'webhook'
      ? [{ key: 'rotate', label: 'New signing secret', onClick: () => setDialog('rotate') }]
      : []),
    { key: 'remove', label: 'Remove', danger: true, onClick: () => setDialog('remove') },
  ];
  const detail = (
    <>
      {host} · {topics.map((topic) => TOPIC_LABELS[topic]).join(', ')}
      {stopped_because && (
        <p className={styles.fault}>Turned off, since the receiver answered {stopped_because}.</p>
      )}
      {skipped > 0 && (
        <p className={styles.fault}>{counted(skipped, 'message')} left out, since too many were waiting.</p>
      )}
    </>
  );
  return (
    <Row
      icon={<IconTile Icon={service.Icon} look="brand" />}
      title={
        <>
          {name}
          {last_delivery && <Status delivery={last_delivery} />}
        </>
      }
      detail={detail}
    >
      <Button size="small" onClick={() => setDialog('log')}>
        Test and log
      </Button>
      <Switch
        aria-label={`${name} is on`}
        checked={is_active}
        onChange={(on) =>
          void change({ is_active: on }).catch((error) =>
            toast('error', 'Failed to update the integration', messageOf(error)),
          )
        }
      />
      <MenuButton placement="bottomRight" menu={{ items }}>
        <Button type="text" aria-label={`More for ${name}`} icon={<MoreOutlined aria-hidden />} />
      </MenuButton>
      {dialog === 'edit' && (
        <IntegrationDialog
          service={service}
          integration={integration}
          onSave={({ url, ...fields }) => change({ ...fields, url: url || undefined })}
          onClose={close}
        />
      )}
      {dialog === 'log' && (
        <DeliveryDialog
          path={path}
          integration={integration}
          onClose={() => {
            close();
            void reload();
          }}
        />
      )}
      {dialog === 'rotate' && (
        <ConfirmDialog
          title="Make a new signing secret?"
          verb="Make a new secret"
          onConfirm={rotate}
          onClose={close}
        >
          <p>For 24 hours, messages are signed with the old secret as well.</p>
        </ConfirmDialog>
      )}
      {dialog === 'remove' && (
        <ConfirmDialog title={`Remove ${name}?`} verb="Remove" onConfirm={remove} onClose={close}>
          <p>Its log goes too, and messages that are still waiting are not sent.</p>
        </ConfirmDialog>
      )}
    </Row>
  );
}
