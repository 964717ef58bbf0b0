/** What the dashboard is looking at. It lives in the URL; a bare `/dashboard` takes it from the last visit. */
import { useEffect } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Project } from '../../../../shared/api/projects';
import type { Granularity } from '../../../../shared/catalogue';
import { serverNow } from '../api/server-clock';
import { useAudience } from './audience';
import { chosenSite, rememberSite } from './chosen-site';
import { readComparison, writeComparison, type Comparison } from './comparison';
import { allowedGranularities, granularityFor } from './granularity';
import { recallKpiPref, rememberKpiPrefs } from './kpi-prefs';
import {
  DEFAULT_TIMEFRAME,
  inZone,
  rangeOf,
  readTimeframe,
  writeTimeframe,
  type Range,
  type Timeframe,
} from './timeframe';
import { recall, remember } from '../storage';
import { useGoalChoice, type GoalChoice } from './use-goal-choice';
import { useWholeHistory } from './use-whole-history';

const KEYS = {
  range: 'dashboard-timeframe',
  granularity: 'dashboard-granularity',
  comparison: 'dashboard-comparison',
};

export interface SiteView {
  timeframe: Timeframe;
  granularity: Granularity;
  granularities: Granularity[];
  comparison: Comparison;
  goals: GoalChoice;
  setComparison: (comparison: Comparison) => void;
  setGoals: (ids: string[]) => void;
  /** Like `setTimeframe`, with the granularity that suits the new range. */
  zoomTo: (timeframe: Timeframe) => void;
  setTimeframe: (timeframe: Timeframe) => void;
  setGranularity: (granularity: Granularity) => void;
}

export interface DashboardView extends SiteView {
  project: Project;
  /** The URL names a site that is not one of the user's, so another is shown. */
  projectMissing: boolean;
  setProject: (project: Project) => void;
}

function edited(params: URLSearchParams, changes: Record<string, string | null>): URLSearchParams {
  const next = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  return next;
}

/** A public dashboard opens the same for everyone, and leaves a member's own choices alone. */
export function useSiteView(project: Pick<Project, 'id' | 'timezone'>): SiteView {
  const { isPublic } = useAudience();
  const [params, setParams] = useSearchParams();
  const linked = readTimeframe(params.get('range'));
  // A link that names its range looks the same to everyone, whatever they chose last.
  const recalls = !linked && !isPublic;
  const picked = linked ?? readTimeframe(recalls ? recall(KEYS.range) : null) ?? DEFAULT_TIMEFRAME;
  const timeframe = useWholeHistory(project.id, picked);
  const rangeFor = (frame: Timeframe): Range => rangeOf(frame, inZone(serverNow(), project.timezone));
  const wanted = params.get('granularity') ?? (recalls ? recall(KEYS.granularity) : null);
  const granularity = granularityFor(rangeFor(timeframe), wanted);
  const chosen = granularity === wanted ? granularity : null;
  const range = writeTimeframe(timeframe);
  const comparison = readComparison(params.get('compare') ?? (recalls ? recall(KEYS.comparison) : null));
  const compare = writeComparison(comparison);
  const goalIds =
    params.get('goals') ?? (recalls ? recallKpiPref(project.id, 'selectedGoals')?.join() : null);
  const goals = useGoalChoice(project.id, [...new Set(goalIds?.toLowerCase().match(/[^\s,]+/g))]);
  const activeIds = goals.goals && goals.chosen.join();

  useEffect(() => {
    if (activeIds !== undefined)
      rememberKpiPrefs(project.id, { selectedGoals: activeIds.split(',').filter(Boolean) });
  }, [project.id, activeIds]);

  useEffect(() => {
    if (!isPublic) {
      rememberSite(project.id);
      remember(KEYS.range, range);
      remember(KEYS.granularity, chosen);
      remember(KEYS.comparison, compare);
    }
    const whole = edited(params, {
      project: isPublic ? null : (params.get('project') ?? project.id),
      range,
      granularity: chosen,
      compare,
      goals: goalIds || null,
    });
    if (`${whole}` !== `${params}`) setParams(whole, { replace: true });
  }, [isPublic, project.id, range, chosen, compare, goalIds, params, setParams]);

  function go(changes: Record<string, string | null>): void {
    const next = edited(params, changes);
    if (`${next}` !== `${params}`) setParams(next);
  }

  return {
    timeframe,
    granularity,
    granularities: allowedGranularities(rangeFor(timeframe)),
    comparison,
    goals,
    setComparison: (next) => go({ compare: writeComparison(next) }),
    setGoals: (ids) => go({ goals: ids.join() || null }),
    // Custom dates were chosen for the whole range, and would dwarf one bucket of it.
    zoomTo: (next) =>
      go({
        range: writeTimeframe(next),
        granularity: null,
        ...(typeof comparison === 'object' && { compare: 'previous' }),
      }),
    setGranularity: (next) => go({ granularity: next }),
    setTimeframe(next) {
      // Hours are not carried over: they would turn four weeks into 672 points.
      const kept = chosen && chosen !== 'hourly' && allowedGranularities(rangeFor(next)).includes(chosen);
      go({ range: writeTimeframe(next), granularity: kept ? chosen : null });
    },
  };
}

/** `projects` is not empty. */
export function useDashboardView(projects: Project[]): DashboardView {
  const [params, setParams] = useSearchParams();
  const { project, isMissing } = chosenSite(projects, params);
  return {
    ...useSiteView(project),
    project,
    projectMissing: isMissing,
    setProject({ id }) {
      // One site's goals and filters mean nothing on another.
      const next = edited(params, { project: id, ...(id !== project.id && { goals: null, filters: null }) });
      if (`${next}` !== `${params}`) setParams(next);
    },
  };
}
