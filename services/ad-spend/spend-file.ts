import type { FileHints } from '../../shared/files';
import { LIMITS } from '../../shared/limits';
import { dateReader, isDate } from '../files/dates';
import { cellError, FileError, type Cell } from '../files/file-error';
import { isBlank, numberReader } from '../files/numbers';
import { readApart } from '../files/read-apart';
import { isAside, readTable, type Row } from '../files/table';
import { textOf } from '../files/text';
import { isCurrency } from '../money/money';
import { spendColumns, type SpendColumns } from './spend-columns';

export interface SpendOptions extends FileHints {
  /** For rows that name none. */
  source?: string;
  currency?: string;
}

export interface SpendRow {
  day: string;
  source: string;
  campaign: string;
  /** A decimal, as text. */
  cost: string;
  currency: string;
}

export interface SpendFile {
  rows: SpendRow[];
  /** The lines of totals, notes and rows without a cost. */
  skipped: number[];
}

/** Whether the currency is written with this sign, as CAD is with $ and CA$. */
function isWritten(currency: string, mark: string): boolean {
  return (['symbol', 'narrowSymbol'] as const).some((currencyDisplay) => {
    const parts = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay }).formatToParts(
      1,
    );
    return parts.some(({ type, value }) => type === 'currency' && value === mark.replace(/\.$/, ''));
  });
}

const PLAIN_SIGNS: Record<string, string> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  US$: 'USD',
  CA$: 'CAD',
  A$: 'AUD',
  R$: 'BRL',
  zł: 'PLN',
};

function currencyOf(named: Cell, mark: string, given: string | undefined, siteCurrency: string): string {
  const code = named.text.toUpperCase() || (isCurrency(mark) ? mark : (PLAIN_SIGNS[mark] ?? given));
  if (code && !isCurrency(code)) throw cellError(named, 'is not a currency code, such as USD.');
  if (code) return code;
  if (!mark || isWritten(siteCurrency, mark)) return siteCurrency;
  throw cellError({ ...named, text: mark }, 'does not tell the currency. Say which it is.', 'currency');
}

function nameOf(cell: Cell): string {
  if (cell.text.length > LIMITS.dimensionLength)
    throw cellError(cell, `is longer than ${LIMITS.dimensionLength} characters.`);
  return /^(-+|\(not set\))$/.test(cell.text) ? '' : cell.text.replace(/\s+/g, ' ');
}

function isSpend(row: Row, { date, end, cost, source, campaign }: SpendColumns): boolean {
  const [day, last] = [row.at(date), row.at(end)];
  const isNamed = !isBlank(row.at(source).text) || !isBlank(row.at(campaign).text);
  // Platforms close or open their exports with a total that has no name, and no date or all of them.
  const isUnnamedTotal = !isNamed && (source ?? campaign) !== undefined;
  if (last.text && last.text !== day.text) {
    if (isUnnamedTotal) return false;
    throw new FileError(`Line ${row.line} covers several days. Export the report broken down by day.`);
  }
  if (!isDate(day.text)) return !(isAside(row) || (isUnnamedTotal && isBlank(day.text)));
  const names = [source, campaign].map((column) => row.at(column).text).join(' ');
  return !isBlank(row.at(cost).text) && !/^\W*(grand |sub ?)?total\W*$/i.test(names);
}

export function readSpend(file: Buffer, options: SpendOptions, siteCurrency: string): SpendFile {
  const { columns, rows: all } = readTable(
    textOf(file),
    spendColumns,
    'a date and a cost, and may name a source, a campaign and a currency',
  );
  const kept = new Set(all.filter((row) => isSpend(row, columns)));
  if (kept.size === 0) throw new FileError('The file holds no row with a date and a cost.');
  const dayOf = dateReader(
    [...kept].map((row) => row.at(columns.date)),
    options.date_order,
  );
  const numberOf = numberReader(
    [...kept].map((row) => row.at(columns.cost)),
    options.decimal_mark,
  );
  const currencies = new Map<string, string>();

  const rows = [...kept].map((row): SpendRow => {
    const { digits: cost, mark: ownMark } = numberOf(row.at(columns.cost));
    if (Math.abs(Number(cost)) > LIMITS.amount)
      throw cellError(row.at(columns.cost), 'is too large for a cost.');
    const source = nameOf(row.at(columns.source)) || options.source;
    if (!source)
      throw new FileError(
        `Line ${row.line} names no source. Say where the money was spent, such as google.`,
        'source',
      );
    const named = row.at(columns.currency);
    const mark = ownMark && !(ownMark === '$' && columns.costMark) ? ownMark : (columns.costMark ?? '');
    const currency =
      currencies.get(`${named.text} ${mark}`) ?? currencyOf(named, mark, options.currency, siteCurrency);
    currencies.set(`${named.text} ${mark}`, currency);
    return {
      day: dayOf(row.at(columns.date)),
      source,
      campaign: nameOf(row.at(columns.campaign)),
      cost,
      currency,
    };
  });
  return { rows, skipped: all.filter((row) => !kept.has(row)).map(({ line }) => line) };
}

export const readSpendApart = (
  file: Buffer,
  options: SpendOptions,
  siteCurrency: string,
): Promise<SpendFile> => readApart(__filename, readSpend, file, options, siteCurrency);
