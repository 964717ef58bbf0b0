/** A site's KPI preferences, as this browser remembers them. */
import { recall, remember } from '../storage';

type Field = 'pinnedKpis' | 'kpiOrder' | 'selectedGoals';

const keyOf = (projectId: string): string => `kpi_prefs_${projectId}`;

function stored(projectId: string): Partial<Record<Field, unknown>> {
  try {
    const prefs: unknown = JSON.parse(recall(keyOf(projectId)) ?? '{}');
    return typeof prefs === 'object' && prefs ? prefs : {};
  } catch {
    return {};
  }
}

export function recallKpiPref(projectId: string, field: Field): string[] | null {
  const list = stored(projectId)[field];
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : null;
}

export function rememberKpiPrefs(projectId: string, change: Partial<Record<Field, string[]>>): void {
  remember(keyOf(projectId), JSON.stringify({ ...stored(projectId), ...change }));
}
