/** Reads rates against the euro: the European Central Bank's CSV and XML files, or a table of date, currency and rate. */
import type { FileHints } from '../../shared/files';
import { dateReader, isDate } from '../files/dates';
import { cellError, FileError, type Cell } from '../files/file-error';
import { isBlank, numberReader } from '../files/numbers';
import { readApart } from '../files/read-apart';
import { columnNamed, isAside, plainName, readTable } from '../files/table';
import { textOf } from '../files/text';
import { isCurrency } from '../money/money';

export interface Rate {
  day: string;
  currency: string;
  /** A decimal, as text. */
  per_euro: string;
}

type Quote = Record<'date' | 'currency' | 'rate', Cell>;

interface Columns {
  date: number;
  /** With a row for each rate. */
  long?: { currency: number; rate: number; base?: number };
  /** With a column for each currency. */
  wide: number[];
}

function columnsOf(header: string[]): Columns | undefined {
  const date = columnNamed(header, ['date', 'day', 'time period', 'time', 'datum']);
  if (date === undefined) return undefined;
  const currency = columnNamed(header, ['currency', 'currency code', 'code', 'quote', 'wahrung']);
  const rate = columnNamed(header, ['rate', 'per euro', 'exchange rate', 'obs value', 'value', 'kurs']);
  const base = columnNamed(header, ['base', 'base currency', 'currency denom']);
  if (currency !== undefined && rate !== undefined) return { date, long: { currency, rate, base }, wide: [] };
  const wide = header.flatMap((name, index) => (isCurrency(name.toUpperCase()) ? [index] : []));
  return wide.length > 0 ? { date, wide } : undefined;
}

function quotesOfTable(text: string): Quote[] {
  const { columns, header, rows } = readTable(
    text,
    columnsOf,
    'a date and currencies such as USD, or else date, currency and rate',
  );
  const { date, long, wide } = columns;
  return rows.flatMap((row) => {
    if (!isDate(row.at(date).text) && isAside(row)) return [];
    if (!long)
      return wide.map((column) => ({
        date: row.at(date),
        currency: { line: row.line, text: header[column]! },
        rate: row.at(column),
      }));
    const base = row.at(long.base);
    if (base.text && base.text.toUpperCase() !== 'EUR')
      throw cellError(base, 'is not EUR. Rates must be units for one euro.');
    return { date: row.at(date), currency: row.at(long.currency), rate: row.at(long.rate) };
  });
}

function quotesOfXml(text: string): Quote[] {
  const quotes: Quote[] = [];
  let date: Cell | undefined;
  for (const [index, content] of text.split('\n').entries()) {
    for (const [tag] of content.matchAll(/<Cube\s[^<>]{0,200}/g)) {
      const attribute = (name: string): Cell | undefined => {
        const value = tag.split(`${name}=`)[1]?.split(/["']/)[1];
        return value === undefined ? undefined : { line: index + 1, text: value };
      };
      date = attribute('time') ?? date;
      const [currency, rate] = [attribute('currency'), attribute('rate')];
      if (date && currency && rate) quotes.push({ date, currency, rate });
    }
  }
  return quotes;
}

export function readRates(file: Buffer, hints: FileHints = {}): Rate[] {
  const text = textOf(file);
  const isXml = text.trimStart().startsWith('<');
  const quotes = (isXml ? quotesOfXml(text) : quotesOfTable(text)).filter(({ rate }) => !isBlank(rate.text));
  const dayOf = dateReader(
    quotes.map(({ date }) => date),
    hints.date_order,
  );
  const numberOf = numberReader(
    quotes.map(({ rate }) => rate),
    isXml ? 'point' : hints.decimal_mark,
  );

  const rates = new Map<string, Rate>();
  for (const quote of quotes) {
    const currency = plainName(quote.currency.text).toUpperCase();
    if (!/^[A-Z]{3}$/.test(currency)) throw cellError(quote.currency, 'is not a currency code, such as USD.');
    const rate = { day: dayOf(quote.date), currency, per_euro: numberOf(quote.rate).digits };
    if (!(Number(rate.per_euro) > 0 && Number(rate.per_euro) < 1e12))
      throw cellError(quote.rate, 'is not a rate above zero and below a trillion.');
    if (currency === 'EUR') {
      if (rate.per_euro === '1') continue;
      throw cellError(quote.rate, 'is given for EUR. Rates must be units for one euro.');
    }
    const earlier = rates.get(currency + rate.day);
    if (earlier && earlier.per_euro !== rate.per_euro)
      throw cellError(quote.rate, `is a second rate for ${currency} on ${rate.day}.`);
    rates.set(currency + rate.day, rate);
  }
  if (rates.size === 0) throw new FileError('The file holds no rates.');
  return [...rates.values()];
}

export const readRatesApart = (file: Buffer, hints: FileHints): Promise<Rate[]> =>
  readApart(__filename, readRates, file, hints);
