/** Points at a bucket, and opens it: by mouse, by touch, or with the arrows and Enter. */
import type { Chart } from 'chart.js';
import { useRef, useState, type ComponentProps, type MouseEvent, type RefObject } from 'react';
import type { Bucket } from './buckets';

interface Cursor {
  /** The bucket that the keyboard is on. */
  current: Bucket | undefined;
  handlers: ComponentProps<'div'>;
}

function showTooltip(chart: Chart, index: number | null): void {
  const active =
    index === null ? [] : chart.data.datasets.map((_, datasetIndex) => ({ datasetIndex, index }));
  chart.setActiveElements(active);
  chart.tooltip?.setActiveElements(active, { x: 0, y: 0 });
  chart.update();
}

function indexUnder(chart: Chart | null | undefined, { nativeEvent }: MouseEvent): number | undefined {
  return chart?.getElementsAtEventForMode(nativeEvent, 'index', { intersect: false }, false)[0]?.index;
}

export function useChartCursor(
  chartRef: RefObject<Chart | null | undefined>,
  buckets: Bucket[],
  canOpen: (bucket: Bucket | undefined) => boolean,
  open: (bucket: Bucket) => void,
): Cursor {
  // Kept by date, so that it survives a refresh and is dropped with the range.
  const [date, setDate] = useState<string>();
  const touchRef = useRef<{ down: boolean; last?: string }>({ down: false });
  const at = buckets.findIndex(({ figures }) => figures.date === date);

  function point(index: number | null): void {
    setDate(index === null ? undefined : buckets[index]?.figures.date);
    if (chartRef.current) showTooltip(chartRef.current, index);
  }

  function openAt(index: number): void {
    if (!canOpen(buckets[index])) return;
    point(null);
    open(buckets[index]!);
  }

  return {
    current: buckets[at],
    handlers: {
      onBlur: () => at >= 0 && point(null),
      onKeyDown(event) {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        const last = buckets.findLastIndex(({ figures }) => figures.visitors !== null);
        const present = buckets.findLastIndex(
          ({ figures, forecast }) => figures.visitors !== null && !forecast,
        );
        const moves: Record<string, number> = {
          ArrowLeft: at < 0 ? present : at - 1,
          ArrowRight: at + 1,
          Home: 0,
          End: present,
        };
        const target = moves[event.key];
        if (target !== undefined) point(Math.max(0, Math.min(last, target)));
        else if (event.key === 'Enter') openAt(at);
        else if (event.key === 'Escape') point(null);
        else return;
        event.preventDefault();
      },
      onPointerDown: ({ pointerType }) => void (touchRef.current.down = pointerType === 'touch'),
      onMouseMove(event) {
        const bucket = buckets[indexUnder(chartRef.current, event) ?? -1];
        event.currentTarget.style.cursor = canOpen(bucket) ? 'zoom-in' : '';
      },
      onClick(event) {
        const index = indexUnder(chartRef.current, event);
        if (index === undefined) return;
        // A finger cannot hover, so its first tap only shows the figures.
        const touch = touchRef.current;
        const tapped = buckets[index]?.figures.date;
        const opens = !touch.down || touch.last === tapped;
        touch.last = opens ? undefined : tapped;
        if (opens) openAt(index);
      },
    },
  };
}
