import { Button } from 'antd';
import { useEffect, useState, type ReactElement } from 'react';
import useSWR from 'swr';
import type { Import, ImportList } from '../../../../shared/api/imports';
import type { Project } from '../../../../shared/api/projects';
import { WORKING, type ImportSource } from '../../../../shared/imports';
import { get, request } from '../../common/api/client';
import { Loaded } from '../../common/ui/loaded';
import { Offer, Offers } from '../../common/ui/offers';
import { Rows } from '../../common/ui/rows';
import { Section } from '../../common/ui/section';
import { ImportRow } from './import-row';
import styles from './imports.module.css';
import { ReviewDialog } from './review-dialog';
import { SourceDialog } from './source-dialog';
import { GUIDES } from './sources';

const POLL_MS = 700;

export function ImportsSection({ project }: { project: Project }): ReactElement {
  const path = `/projects/${project.id}/imports`;
  const list = useSWR<ImportList, unknown>(path, get, { dedupingInterval: 0 });
  const [adding, setAdding] = useState<ImportSource | null>(null);
  const [reviewedId, setReviewedId] = useState<string | null>(null);
  const { data, mutate, isValidating } = list;
  const reviewed = data?.imports.find(({ id }) => id === reviewedId);

  const isWorking = data?.imports.some(({ status }) => WORKING.includes(status));
  useEffect(() => {
    if (!isWorking || isValidating) return;
    const timer = setTimeout(() => void mutate(), POLL_MS);
    return () => clearTimeout(timer);
  }, [isWorking, isValidating, mutate]);

  async function review({ id }: Import): Promise<void> {
    await mutate();
    setAdding(null);
    setReviewedId(id);
  }
  const undo = ({ id }: Import): Promise<unknown> => request('DELETE', `${path}/${id}`).then(() => mutate());

  return (
    <Section
      title="Import history"
      lead="Bring the past along from another tool. You see a preview first, and can undo any import."
    >
      <Offers least="min(100%, max(220px, 40%))">
        {(Object.keys(GUIDES) as ImportSource[]).map((source) => {
          const { name, Icon, pitch } = GUIDES[source];
          const isOff = source === 'ga4_api' && data?.can_reach_google === false;
          return (
            <Offer
              key={source}
              Icon={Icon}
              name={name}
              pitch={isOff ? 'This installation does not call Google. Import a report CSV instead.' : pitch}
            >
              <Button aria-label={`Import from ${name}`} disabled={isOff} onClick={() => setAdding(source)}>
                Import
              </Button>
            </Offer>
          );
        })}
      </Offers>
      <Loaded request={list} failure="Could not load the imports" height={22}>
        {({ imports }) =>
          imports.length === 0 ? (
            <p className={styles.note}>Nothing has been imported yet.</p>
          ) : (
            <Rows label="Imports">
              {imports.map((each) => (
                <ImportRow
                  key={each.id}
                  state={each}
                  onReview={() => setReviewedId(each.id)}
                  onUndo={() => undo(each)}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {adding && (
        <SourceDialog path={path} source={adding} onCreated={review} onClose={() => setAdding(null)} />
      )}
      {reviewed && (
        <ReviewDialog
          path={path}
          timezone={project.timezone}
          state={reviewed}
          onChanged={() => mutate()}
          onClose={() => setReviewedId(null)}
        />
      )}
    </Section>
  );
}
