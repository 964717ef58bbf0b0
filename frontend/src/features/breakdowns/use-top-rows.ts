import type { Breakdown } from '../../../../shared/api/reports';
import type { Dimension } from '../../../../shared/catalogue';
import { useReport, type Report, type ReportQuery } from '../../common/reports/use-report';
import type { Measure } from './cards';

export const TOP_ROWS = 10;

/** A dimension's leading values. */
export const useTopRows = (
  query: ReportQuery,
  dimension: Dimension,
  measure: Measure,
  limit = TOP_ROWS,
): Report<Breakdown> =>
  useReport(query, ['breakdown', dimension, measure, limit], ({ ask }) =>
    ask<Breakdown>('breakdown', { dimension, sort: measure, limit }),
  );
