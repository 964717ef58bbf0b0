import { Button, Modal } from 'antd';
import { useState, type ReactElement } from 'react';
import useSWR from 'swr';
import type { CreatedIntegration, IntegrationList } from '../../../../shared/api/integrations';
import type { Project } from '../../../../shared/api/projects';
import { get, request } from '../../common/api/client';
import { CodeBox } from '../../common/ui/code-box';
import { Loaded } from '../../common/ui/loaded';
import { Offer, Offers } from '../../common/ui/offers';
import { Rows } from '../../common/ui/rows';
import { Section } from '../../common/ui/section';
import { useToast } from '../../common/ui/use-toast';
import { IntegrationDialog, type Fields } from './integration-dialog';
import { IntegrationRow } from './integration-row';
import styles from './integrations.module.css';
import { SERVICES, type Service } from './services';

function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactElement {
  return (
    <Modal
      open
      centered
      title="Signing secret"
      mask={{ closable: false }}
      footer={
        <Button type="primary" onClick={onClose}>
          Done
        </Button>
      }
      onCancel={onClose}
    >
      <div className={styles.log}>
        <p>
          It is shown only now. With it, any Standard Webhooks library checks that a message came from
          Footfall. Zapier does not need it.
        </p>
        <CodeBox name="Signing secret">{secret}</CodeBox>
      </div>
    </Modal>
  );
}

export function IntegrationsTab({ project }: { project: Project }): ReactElement {
  const path = `/projects/${project.id}/integrations`;
  const list = useSWR<IntegrationList, unknown>(path, get);
  const [adding, setAdding] = useState<Service | null>(null);
  const [secret, setSecret] = useState<string>();
  const toast = useToast();

  async function add({ kind, name }: Service, fields: Fields): Promise<void> {
    const made = await request<CreatedIntegration>('POST', path, { kind, ...fields });
    await list.mutate();
    toast('success', `${name} connected!`);
    setAdding(null);
    setSecret(made.secret);
  }

  return (
    <>
      <Section title="Integrations" lead="Send alerts, goals and payments to the tools that you work in.">
        <Offers least="190px">
          {SERVICES.map((service) => (
            <Offer key={service.name} Icon={service.Icon} name={service.name} pitch={service.pitch}>
              <Button aria-label={`Connect ${service.name}`} onClick={() => setAdding(service)}>
                Connect
              </Button>
            </Offer>
          ))}
        </Offers>
      </Section>
      <Section title="Connected" lead="Each message has an id that stays the same when it is sent again.">
        <Loaded request={list} failure="Could not load the integrations" height={66}>
          {({ integrations }) =>
            integrations.length === 0 ? (
              <p>Nothing is connected yet.</p>
            ) : (
              <Rows label="Connected integrations">
                {integrations.map((each) => (
                  <IntegrationRow
                    key={each.id}
                    path={`${path}/${each.id}`}
                    integration={each}
                    reload={() => list.mutate()}
                    onSecret={setSecret}
                  />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Section>
      {adding && (
        <IntegrationDialog
          service={adding}
          onSave={(fields) => add(adding, fields)}
          onClose={() => setAdding(null)}
        />
      )}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}
