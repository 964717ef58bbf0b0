/** Where Chart.js has put the buckets, for what is laid over the canvas. */
import type { Plugin } from 'chart.js';
import { useMemo, useState } from 'react';

/** In pixels from the canvas's corner. */
export interface Plot {
  top: number;
  bottom: number;
  /** The middle of the first bucket, and the distance from one to the next. */
  first: number;
  step: number;
}

export function usePlot(): [Plot | null, Plugin[]] {
  const [plot, setPlot] = useState<Plot | null>(null);
  const plugins = useMemo<Plugin[]>(
    () => [
      {
        id: 'plot',
        afterUpdate({ chartArea: { top, bottom }, scales: { x }, data }) {
          if (!x) return;
          const last = (data.labels?.length ?? 1) - 1;
          const first = x.getPixelForValue(0);
          const next = { top, bottom, first, step: last > 0 ? (x.getPixelForValue(last) - first) / last : 0 };
          setPlot((known) => (JSON.stringify(known) === JSON.stringify(next) ? known : next));
        },
      },
    ],
    [],
  );
  return [plot, plugins];
}
