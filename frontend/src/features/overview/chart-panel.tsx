/** The chart, with its caption and its notes. */
import { LineChartOutlined, PushpinOutlined } from '@ant-design/icons';
import { lazy, Suspense, useMemo, useRef, useState, type ReactElement } from 'react';
import { serverNow } from '../../common/api/server-clock';
import { useAudience } from '../../common/reports/audience';
import { useChartView } from '../../common/reports/chart-view';
import { inZone, isAllTime } from '../../common/reports/timeframe';
import type { ReportQuery } from '../../common/reports/use-report';
import { Notice } from '../../common/ui/notice';
import { zoneLabel } from '../../common/zone-label';
import { ChartLegend } from './chart-legend';
import type { ChartAnswer } from './load-chart';
import { MetricsChart } from './metrics-chart';
import { NoteMarkers } from './note-markers';
import { placeNotes } from './note-places';
import type { Draft } from './notes-dialog';
import styles from './overview.module.css';
import { useNotes } from './use-notes';
import { timeframeOf } from './zoom';

const NotesDialog = lazy(() => import('./notes-dialog'));

export function ChartPanel({ query, chart }: { query: ReportQuery; chart: ChartAnswer }): ReactElement {
  const { projectId, timezone, filters, timeframe } = query;
  const { buckets, granularity, currency, empty, leavesOutImported, period, otherPeriod } = chart;
  const { comparison, zoomTo } = useChartView();
  const { isPublic } = useAudience();
  const notes = useNotes(projectId);
  const [draft, setDraft] = useState<Draft | null>(null);
  const notesButton = useRef<HTMLButtonElement>(null);
  const places = useMemo(
    () => placeNotes(notes.list ?? [], buckets, timezone),
    [notes.list, buckets, timezone],
  );

  function newNote(): void {
    const lastShown = Math.min(serverNow(), buckets.at(-1)!.to - 1);
    setDraft({ date: inZone(lastShown, timezone).toISODate()!, text: '' });
  }

  return (
    <>
      <div className={styles.caption}>
        {!empty && <ChartLegend />}
        <p>
          {period}
          {otherPeriod && <span className={styles.other}> vs. {otherPeriod}</span>}
          {isAllTime(timeframe) && comparison !== 'disabled' && ' · All time has no comparison'} ·{' '}
          {zoneLabel(timezone)}
        </p>
        {(notes.mayEdit || notes.failure || Boolean(notes.list?.length)) && (
          <button
            ref={notesButton}
            type="button"
            className={styles.notes}
            aria-haspopup="dialog"
            onClick={newNote}
          >
            <PushpinOutlined aria-hidden /> {notes.failure ? 'Notes (not loaded)' : 'Notes'}
          </button>
        )}
      </div>
      {empty && leavesOutImported ? (
        <Notice icon={<LineChartOutlined />} title="Only imported totals in this period">
          The note above says why they are not drawn.
        </Notice>
      ) : empty ? (
        <Notice icon={<LineChartOutlined />} title="No visits in this period">
          {filters.length > 0
            ? `No visit matches the filters for ${period}. Choose a longer range, or remove a filter.`
            : `Nothing was recorded for ${period}. Choose a longer range${isPublic ? '' : ', or check that the tracking script is on your site'}.`}
        </Notice>
      ) : (
        <MetricsChart
          buckets={buckets}
          currency={currency}
          granularity={granularity}
          onZoom={(bucket) => zoomTo(timeframeOf(bucket, granularity, timezone))}
          overlay={(plot) => <NoteMarkers places={places} plot={plot} onOpen={setDraft} />}
        />
      )}
      <Suspense>
        {draft && (
          <NotesDialog
            notes={notes}
            initial={draft}
            onClose={() => {
              setDraft(null);
              notesButton.current?.focus();
            }}
          />
        )}
      </Suspense>
    </>
  );
}
