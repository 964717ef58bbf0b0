/** Reads a property's history, a page at a time. Each page commits with the position, so none is read twice. */
import { IMPORT_LIMITS } from '../../../shared/imports';
import { Row } from '../../files/table';
import { FIGURES } from '../../reports/imported/figures';
import type { Site } from '../../sites/site';
import { HOUR, SECOND } from '../../time/span';
import type { Lease } from '../lease';
import { Notes } from '../notes';
import { Layout } from '../totals/layout';
import { TotalsStore } from '../totals/totals-store';
import { GoogleError, type DataApi, type ReportPage } from './data-api';

/** A report for each breakdown, since users do not add up over the rows of a finer one. */
const REPORTS = [
  [],
  ['sessionSource', 'sessionMedium', 'sessionCampaignName', 'sessionManualTerm', 'sessionManualAdContent'],
  ...'pagePath landingPage hostName countryId region city languageCode deviceCategory browser operatingSystem screenResolution newVsReturning eventName'
    .split(' ')
    .map((name) => [name]),
];
const METRICS = [
  'totalUsers',
  'screenPageViews',
  'sessions',
  'engagedSessions',
  'averageSessionDuration',
  'eventCount',
];
/** Google gives up to 250,000. Fewer keep an answer to a few megabytes. */
const ROWS_A_PAGE = 20_000;
/** Ten server errors in an hour block the property for the project, so these tries stay below that. */
const MOST_OUTAGES = 8;

interface Position {
  report: number;
  offset: number;
  rows: number;
  outages: number;
  notes: string[];
}

/** The import goes on after this long. */
export class Pause extends Error {
  constructor(readonly ms: number) {
    super('The import waits');
  }
}

function noteOn({ metadata }: ReportPage, site: Site, notes: Notes): void {
  const { timeZone, dataLossFromOtherRow, subjectToThresholding, samplingMetadatas } = metadata;
  if (timeZone && timeZone !== site.timezone)
    notes.add(
      `The property’s days are those of ${timeZone}, and this site’s those of ${site.timezone}. Each keeps its date.`,
    );
  if (dataLossFromOtherRow) notes.add('Google has folded rare values into a row named (other).');
  if (subjectToThresholding) notes.add('Google may have withheld rows with few users.');
  if (samplingMetadatas?.length) notes.add('Google has estimated some figures from a sample.');
}

function addPage(page: ReportPage, dimensions: string[], site: Site, store: TotalsStore, notes: Notes): void {
  const layout = new Layout('google', new Row(0, [...dimensions, ...METRICS]), site.hashRouting);
  for (const { dimensionValues, metricValues } of page.rows) {
    const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)$/.exec(dimensionValues[0]?.value ?? '') ?? [];
    // Four decimals cannot be taken for thousands.
    const figures = metricValues.map(({ value }) => (value.includes('.') ? Number(value).toFixed(4) : value));
    const row = new Row(0, [...dimensionValues.map(({ value }) => value), ...figures]);
    if (year) store.add(`${year}-${month}-${day}`, layout.values(row), layout.figures(row));
    else notes.add('Google could place some figures on no day. They are left out.');
  }
}

async function pauseAfter(error: unknown, lease: Lease, position: Position): Promise<never> {
  if (!(error instanceof GoogleError) || error.kind === 'refused') throw error;
  const outages = position.outages + Number(error.kind === 'outage');
  if (outages === MOST_OUTAGES) throw error;
  await lease.change({
    position: { ...position, outages },
    message: `${error.message} The import goes on by itself.`,
  });
  throw new Pause(error.waitMs ?? Math.min(4 ** outages * SECOND, HOUR));
}

export async function readProperty(
  lease: Lease,
  site: Site,
  api: DataApi,
): Promise<{ store: TotalsStore; notes: string[] }> {
  const { from, to } = lease.job.options;
  const store = new TotalsStore(lease, new Set(FIGURES));
  let position = (lease.job.position as Position | null) ?? {
    report: 0,
    offset: 0,
    rows: 0,
    outages: 0,
    notes: [],
  };
  while (position.report < REPORTS.length) {
    const { report, offset } = position;
    const dimensions = ['date', ...REPORTS[report]!];
    const page = await api
      .runReport({
        dateRanges: [{ startDate: from, endDate: to }],
        dimensions: dimensions.map((name) => ({ name })),
        metrics: METRICS.map((name) => ({ name })),
        // Pages follow each other only in a total order.
        orderBys: dimensions.map((dimensionName) => ({ dimension: { dimensionName } })),
        offset,
        limit: ROWS_A_PAGE,
      })
      .catch((error: unknown) => pauseAfter(error, lease, position));

    const notes = new Notes(position.notes);
    noteOn(page, site, notes);
    addPage(page, dimensions, site, store, notes);
    const rows = position.rows + page.rows.length;
    if (rows === 0) throw new GoogleError('refused', `The property has no figures from ${from} to ${to}.`);
    if (rows > IMPORT_LIMITS.rows)
      throw new GoogleError(
        'refused',
        `An import may have ${IMPORT_LIMITS.rows.toLocaleString('en')} rows. Choose a shorter range.`,
      );
    const next = offset + page.rows.length;
    const goesOn = page.rows.length > 0 && next < page.rowCount;
    position = {
      report: goesOn ? report : report + 1,
      offset: goesOn ? next : 0,
      rows,
      outages: 0,
      notes: notes.list(),
    };
    await store.flush((report + (goesOn ? next / page.rowCount : 1)) / REPORTS.length, {
      position,
      message: null,
    });
  }
  return { store, notes: position.notes };
}
