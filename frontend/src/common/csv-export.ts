/** Saves a report as a CSV file, on request. */
import { useState } from 'react';
import { messageOf } from './api/client';
import { useProjects } from './api/projects';
import { saveCsv, type CsvCell } from './csv';
import { rangeOf } from './reports/timeframe';
import type { ReportContext, ReportQuery } from './reports/use-report';
import { useToast } from './ui/use-toast';
import { useReportContext } from './use-report-context';

export interface Table {
  header: string[];
  rows: CsvCell[][];
  /** Says what the file lacks, if it lacks anything. */
  shortfall?: string;
}

interface CsvExport {
  save: (subject: string, load: (context: ReportContext) => Promise<Table>) => void;
  pending: boolean;
}

export function useCsvExport(query: ReportQuery): CsvExport {
  const site = useProjects().data?.projects.find(({ id }) => id === query.projectId);
  const current = useReportContext(query);
  const toast = useToast();
  const [pending, setPending] = useState(false);

  async function write(
    context: ReportContext,
    subject: string,
    load: Parameters<CsvExport['save']>[1],
  ): Promise<void> {
    const { from, to } = rangeOf(query.timeframe, context.now);
    const { header, rows, shortfall } = await load(context);
    const name = [site?.name, subject, from.toISODate(), to.minus(1).toISODate()].join('_');
    await saveCsv(`${name.replace(/[^\p{L}\p{N}._-]+/gu, '-')}.csv`, header, rows);
    if (shortfall) toast('success', 'Exported in part', shortfall);
  }

  return {
    pending,
    save(subject, load) {
      if (pending || !current) return;
      setPending(true);
      write(current, subject, load)
        .catch((error: unknown) => toast('error', 'Could not export', messageOf(error)))
        .finally(() => setPending(false));
    },
  };
}
