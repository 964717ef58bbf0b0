/** A site's saved segments. */
import useSWR from 'swr';
import type { Segment, SegmentList } from '../../../../shared/api/segments';
import { get, messageOf, request } from '../../common/api/client';

type Fields = Pick<Segment, 'name' | 'filters'>;

export interface Segments {
  list: Segment[] | undefined;
  failure: string | null;
  reload: () => void;
  add: (fields: Fields) => Promise<void>;
  change: (id: string, fields: Partial<Fields>) => Promise<void>;
  remove: (id: string) => Promise<void>;
}

export function useSegments(projectId: string): Segments {
  const path = `/projects/${projectId}/segments`;
  const { data, error, mutate } = useSWR<SegmentList, unknown>(path, get);
  async function write(method: string, to: string, body?: object): Promise<void> {
    // Reloaded after a refusal too: its cause may be another member's change.
    await request(method, to, body).finally(() => mutate());
  }
  return {
    list: data?.segments,
    failure: error ? messageOf(error) : null,
    reload: () => void mutate(),
    add: (fields) => write('POST', path, fields),
    change: (id, fields) => write('PATCH', `${path}/${id}`, fields),
    remove: (id) => write('DELETE', `${path}/${id}`),
  };
}
