import { useReport, type ReportContext, type ReportQuery } from './reports/use-report';

/**
 * For a question that is asked on a click. It is renewed with the reports, so its range is the one on the
 * screen. It is missing only for the first render of a new query.
 */
export function useReportContext(query: ReportQuery): ReportContext | undefined {
  const { data, outdated } = useReport(query, ['context'], (context) => Promise.resolve(context));
  return outdated ? undefined : data;
}
