import { useState } from 'react';
import { recallKpiPref, rememberKpiPrefs } from '../../common/reports/kpi-prefs';
import { layoutOf, type KpiLayout } from './kpi-layout';

/** The caller is mounted anew for each site. */
export function useKpiLayout(projectId: string): [KpiLayout, (layout: KpiLayout) => void] {
  const [layout, setLayout] = useState(() =>
    layoutOf(recallKpiPref(projectId, 'pinnedKpis'), recallKpiPref(projectId, 'kpiOrder')),
  );
  return [
    layout,
    (next) => {
      setLayout(next);
      rememberKpiPrefs(projectId, { pinnedKpis: next.pinned, kpiOrder: [...next.pinned, ...next.others] });
    },
  ];
}
