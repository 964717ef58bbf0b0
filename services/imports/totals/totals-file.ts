/** Reads Plausible's export and Google's report CSVs. A file of Google's may hold many tables, one below the other. */
import { Column } from '../../files/column';
import { cellError, FileError } from '../../files/file-error';
import { COUNT, dateKind, type Days } from '../../files/kinds';
import { checkWidth } from '../../files/stream-table';
import type { Row } from '../../files/table';
import {
  FIGURES,
  type Figure,
  type Figures,
  type ImportedDimension,
  type Values,
} from '../../reports/imported/figures';
import { DAY } from '../../time/span';
import { columnOf, isOfNoDay, keyOf, type ExportFiles, type Sink, type TableReader } from '../export-files';
import { Layout, measureKeys, type Tool } from './layout';

export interface TotalsSink extends Sink {
  add(day: string, values: Values, figures: Figures): void;
}

const DATE = ['date', 'day'];
const NTH_DAY = ['nthday'];
/** Plausible's exports have held its own pings among the custom events. */
const PINGS = ['engagement', 'pageleave'];

const NOTHING_FOUND: Record<Tool, string> = {
  plausible:
    'Found no daily figures. Choose the ZIP from Imports & Exports in Plausible’s site settings, whose files have the columns date and visitors.',
  google:
    'Found no daily figures. The report must be in English, and have the dimension Date with users, sessions or views.',
};

const isoOf = (digits: string): string | undefined =>
  dateKind()
    .readings(digits)
    .reduce((a, b) => (a === b ? a : undefined));

/** As in `imported_pages_20260101_20260131.csv`, or an exploration's `# 20260101-20260131`. */
function rangeIn(text: string): Days | undefined {
  const [first, last] = /(\d{8})[_-](\d{8})/.exec(text)?.slice(1).map(isoOf) ?? [];
  return first && last ? { first, last } : undefined;
}

interface Table {
  header: Row;
  layout: Layout;
  /** Nothing, for a row that has no date. */
  dayOf(row: Row): string | undefined;
  dateColumn: number | undefined;
  /** Of a table of the whole site: the row of each day. */
  rows: Map<string, number>;
  sums: Figures;
}

/** What all the files of an import share. */
interface Reading {
  tool: Tool;
  hashRouting: boolean;
  files: ExportFiles;
  sink: TotalsSink;
  /** The table that first gave each figure of a day and dimension. Another would double it. */
  givers: Map<string, Partial<Record<Figure, Table>>>;
  latestDay: string;
}

class TotalsFile implements TableReader {
  /** `null` is a table that is passed over. */
  private table: Table | null | undefined;
  private hasHeader = false;
  private range: Partial<Days>;
  private readonly headerKeys: Set<string>;

  constructor(
    private readonly name: string,
    private readonly reading: Reading,
  ) {
    this.range = rangeIn(name) ?? {};
    this.headerKeys = new Set([...DATE, ...NTH_DAY, ...measureKeys(reading.tool)]);
  }

  isHeader(cells: string[]): boolean {
    const named = cells.filter(Boolean);
    // A table of Google's may have a single column that is known here, such as "Nth day,New users".
    const least = this.reading.tool === 'google' && (!this.table || named.length === 2) ? 1 : 2;
    return (
      named.length > 1 &&
      !named[0]!.startsWith('#') &&
      !named.some((cell) => /^[^a-z]*\d[^a-z]*$/i.test(cell)) &&
      named.filter((cell) => this.headerKeys.has(keyOf(cell))).length >= least
    );
  }

  take(row: Row): void {
    if (this.isHeader(row.texts)) return this.begin(row);
    if (this.takeRange(row) || !this.table) return;
    const { table } = this;
    const { layout, dateColumn } = table;
    const day = table.dayOf(row);
    if (day === undefined || layout.isSubtotal(row)) {
      if (day === undefined && !isOfNoDay(row) && !this.isBareTotal(table, row))
        throw cellError(row.at(dateColumn), 'is not a date. Write it like 2026-06-30.');
      if (layout.hasNumbers(row)) this.reading.files.notes.leftOut(this.name, row.line);
      return;
    }
    checkWidth(row, table.header.texts, layout.needed);
    if (day < '2000' || day > this.reading.latestDay)
      throw cellError(row.at(dateColumn), `is read as ${day}, which is not between the year 2000 and today.`);
    const figures = layout.figures(row);
    if (layout.isWholeSite) {
      const earlier = table.rows.get(day);
      if (earlier)
        throw cellError(
          row.at(dateColumn),
          `has its figures in row ${earlier} already. Keep one row for each day.`,
        );
      table.rows.set(day, row.line);
    }
    const values = layout.values(row);
    const guess = layout.guessIn(row, values);
    if (guess) this.reading.files.notes.aboutRow(guess, this.name, row.line);
    this.add(table, day, values, figures);
  }

  end(isEmpty: boolean): void {
    if (this.hasHeader || isEmpty) return;
    if (this.name.startsWith('imported_'))
      throw new FileError('Found no header row. It must name date and visitors.');
    this.reading.files.notes.add(`${this.name} is left out, since it holds no table that Footfall knows.`);
  }

  /** Google states the range above each table. */
  private takeRange({ texts }: Row): boolean {
    const text = texts.filter(Boolean).join(' ');
    if (!/^"?(#|start|end)/i.test(text)) return false;
    const [, end, date] = /^[#"\s]*(start|end) date\W+(.*?)[",;|\s]*$/i.exec(text.slice(0, 200)) ?? [];
    if (!end) this.range = rangeIn(text) ?? this.range;
    else if (/end/i.test(end)) this.range.last = isoOf(date!);
    else [this.range, this.table] = [{ first: isoOf(date!) }, undefined];
    return Boolean(end);
  }

  private begin(header: Row): void {
    // Files that were joined repeat their header.
    if (header.texts.join() === this.table?.header.texts.join()) return;
    const { tool, hashRouting, files } = this.reading;
    if (tool === 'plausible' && columnOf(header, ['bouncerate']) !== undefined)
      throw new FileError(
        'This is the dashboard’s quick export. Choose the ZIP from Imports & Exports in Plausible’s site settings.',
      );
    this.hasHeader = true;
    const layout = new Layout(tool, header, hashRouting);
    const dates = this.datesOf(header);
    this.table =
      dates && layout.hasFigures && !layout.isUnkept
        ? { header, layout, ...dates, rows: new Map(), sums: {} }
        : null;
    if (this.table) return;
    if (this.name.startsWith('imported_') && !layout.isUnkept)
      throw new FileError(`Line ${header.line}: the header must name date and visitors.`);
    const cause = dates ? 'Footfall keeps no such totals' : 'it has no dates';
    files.notes.add(`The table in row ${header.line} of ${this.name} is left out, since ${cause}.`);
  }

  private datesOf(header: Row): Pick<Table, 'dayOf' | 'dateColumn'> | undefined {
    const { first, last } = this.range;
    const [dateColumn, nthColumn] = [columnOf(header, DATE), columnOf(header, NTH_DAY)];
    if (dateColumn !== undefined) {
      const dates = new Column(dateColumn, dateKind(first && last ? { first, last } : undefined));
      return { dateColumn, dayOf: (row) => (dates.canRead(row) ? dates.read(row) : undefined) };
    }
    if (nthColumn !== undefined) {
      if (!first)
        throw new FileError(`Line ${header.line}: Nth day needs the line "# Start date:" above it.`);
      const days = new Column(nthColumn, COUNT);
      const dayOf = (row: Row): string | undefined =>
        /^\d{1,4}([.,]0{1,2})?$/.test(row.at(nthColumn).text)
          ? new Date(Date.parse(first) + days.read(row) * DAY).toISOString().slice(0, 10)
          : undefined;
      return { dateColumn: nthColumn, dayOf };
    }
    if (!first || first !== last || this.reading.tool !== 'google') return undefined;
    const { isWholeSite } = new Layout('google', header, false);
    // A report of a single day needs no dates, if it is split by something that is known.
    const dayOf = (row: Row): string | undefined =>
      isOfNoDay(row) && !row.texts.includes('(other)') ? undefined : first;
    return isWholeSite ? undefined : { dateColumn: undefined, dayOf };
  }

  /** A total without a label is known by its sum. */
  private isBareTotal({ layout, sums, dateColumn }: Table, row: Row): boolean {
    if (row.at(dateColumn).text !== '') return false;
    const figures = layout.figures(row);
    return FIGURES.some((name) => figures[name] && figures[name] === sums[name]);
  }

  private add(table: Table, day: string, values: Values, figures: Figures): void {
    const { givers, sink, files, tool } = this.reading;
    const given = FIGURES.filter((name) => figures[name] !== undefined);
    for (const name of given) table.sums[name] = (table.sums[name] ?? 0) + figures[name]!;
    if (tool === 'plausible' && PINGS.includes(values.event_name ?? '')) return;
    for (const [dimension, value] of Object.entries(values) as [ImportedDimension, string | null][]) {
      const key = `${day} ${dimension}`;
      const giver = givers.get(key) ?? givers.set(key, {}).get(key)!;
      const own = given.filter((name) => (giver[name] ??= table) === table);
      if (own.length === given.length) sink.add(day, { [dimension]: value }, figures);
      else {
        files.notes.add(
          `The table in row ${table.header.line} of ${this.name} repeats figures of an earlier table. The earlier ones are used.`,
        );
        if (own.length > 0)
          sink.add(day, { [dimension]: value }, Object.fromEntries(own.map((name) => [name, figures[name]])));
      }
    }
  }
}

export async function readTotals(
  tool: Tool,
  files: ExportFiles,
  hashRouting: boolean,
  sink: TotalsSink,
): Promise<void> {
  // It is tomorrow somewhere.
  const latestDay = new Date(Date.now() + DAY).toISOString().slice(0, 10);
  const reading: Reading = { tool, hashRouting, files, sink, givers: new Map(), latestDay };
  await files.read((name) => new TotalsFile(name, reading), sink);
  if (reading.givers.size === 0) throw new FileError(NOTHING_FOUND[tool]);
}
