/** A site's goals, the writes to them, and the figures that the goals tab shows. */
import { DateTime } from 'luxon';
import useSWR, { type SWRResponse } from 'swr';
import type { Goal, GoalChange, GoalList } from '../../../../shared/api/goals';
import type { Project } from '../../../../shared/api/projects';
import type { Breakdown, BreakdownRow } from '../../../../shared/api/reports';
import { LIMITS } from '../../../../shared/limits';
import { ApiError, get, request } from '../../common/api/client';
import { serverNow } from '../../common/api/server-clock';
import type { GoalFields } from './goal-draft';

export const RECENT_DAYS = 30;

export interface Goals {
  list: SWRResponse<GoalList, unknown>;
  create: (fields: GoalFields) => Promise<void>;
  update: (goal: Goal, change: GoalChange) => Promise<void>;
  remove: (goal: Goal) => Promise<void>;
}

export const causeOf = (error: unknown, fallback: string): string =>
  error instanceof ApiError ? error.message : fallback;

export function useGoals(projectId: string, onWritten: () => void): Goals {
  const path = `/projects/${projectId}/goals`;
  const list = useSWR<GoalList, unknown>(path, get, { shouldRetryOnError: false });
  async function edit(change: (goals: Goal[]) => Goal[]): Promise<void> {
    onWritten();
    await list.mutate((known) => known && { goals: change(known.goals) });
  }
  return {
    list,
    async create(fields) {
      const made = await request<Goal>('POST', path, fields);
      await edit((goals) => [made, ...goals.filter(({ id }) => id !== made.id)]);
    },
    async update({ id }, change) {
      const changed = await request<Goal>('PATCH', `${path}/${id}`, change);
      await edit((goals) => goals.map((goal) => (goal.id === id ? changed : goal)));
    },
    async remove({ id }) {
      await request('DELETE', `${path}/${id}`);
      await edit((goals) => goals.filter((goal) => goal.id !== id));
    },
  };
}

/** The goals or events of the last days, most frequent first. They are asked for again when `version` changes. */
export function useRecent(
  { id: projectId, timezone }: Project,
  dimension: 'goal' | 'event_name',
  version?: string | null,
): SWRResponse<BreakdownRow[], unknown> {
  async function load(): Promise<BreakdownRow[]> {
    const today = DateTime.fromMillis(serverNow(), { zone: timezone });
    const search = new URLSearchParams({
      dimension,
      from: today.minus({ days: RECENT_DAYS - 1 }).toISODate()!,
      to: today.toISODate()!,
      sort: 'events_count',
      limit: String(LIMITS.breakdownRows),
    });
    return (await get<Breakdown>(`/projects/${projectId}/stats/breakdown?${search}`)).rows;
  }
  return useSWR(['recent', projectId, dimension, version], load, {
    keepPreviousData: true,
    dedupingInterval: 0,
  });
}
