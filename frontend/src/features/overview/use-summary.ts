import type { Summary } from '../../../../shared/api/reports';
import { baselineOf, type Comparison } from '../../common/reports/comparison';
import { describeRange } from '../../common/reports/timeframe';
import { useReport, type Report, type ReportQuery } from '../../common/reports/use-report';

export interface ComparedSummary {
  current: Summary;
  previous: (Summary & { period: string }) | null;
}

/** Both periods come as one answer, so a change is never worked out from a mismatched pair. */
export function useSummary(query: ReportQuery, comparison: Comparison): Report<ComparedSummary> {
  const against = comparison === 'disabled' ? 'previous' : comparison;
  return useReport(query, ['summary', against], async ({ ask, now }) => {
    const before = baselineOf(query.timeframe, against, now);
    const [current, previous] = await Promise.all([
      ask<Summary>('summary'),
      before && ask<Summary>('summary', {}, before),
    ]);
    return { current, previous: before && previous && { ...previous, period: describeRange(before, now) } };
  });
}
