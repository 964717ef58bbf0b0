/** Finds the columns of an ad platform's export, or of a hand-made sheet. */
import { columnNamed } from '../files/table';
import { isCurrency } from '../money/money';

/** Each list begins with the best choice. */
const NAMES = {
  date: [
    'date',
    'day',
    'by day',
    'gregorian date',
    'time period',
    'reporting starts',
    'start date',
    'datum',
    'tag',
    'jour',
    'fecha',
    'dia',
    'data',
    'berichtsstart',
  ],
  end: ['reporting ends', 'berichtsende'],
  source: ['utm source', 'source', 'ad source', 'platform', 'channel', 'quelle'],
  campaign: [
    'utm campaign',
    'campaign name',
    'campaign',
    'campaignname',
    'kampagne',
    'kampagnenname',
    'campagne',
    'campana',
    'campagna',
  ],
  cost: [
    'cost',
    'amount spent',
    'spend',
    'total spent',
    'total cost',
    'ad spend',
    'spent',
    'costs',
    'kosten',
    'ausgegebener betrag',
    'cout',
    'coste',
    'costo',
    'amount',
  ],
  currency: [
    'currency',
    'currency code',
    'currencycode',
    'account currency',
    'wahrung',
    'wahrungscode',
    'devise',
    'moneda',
  ],
};

export interface SpendColumns {
  date: number;
  cost: number;
  /** The last day of a row, in exports that need not be by day. */
  end?: number;
  source?: number;
  campaign?: number;
  currency?: number;
  /** As in "Amount spent (EUR)". */
  costMark?: string;
}

const UNIT = /\s*[([]([^()[\]]*)[)\]]$|[\s_](?:in )?([A-Za-z]{3}|\p{Sc})$/u;

function withoutUnit(name: string): { name: string; unit?: string } {
  const found = name.length < 100 ? UNIT.exec(name) : null;
  const unit = (found?.[1] ?? found?.[2])?.toUpperCase();
  if (!found || !unit) return { name };
  if (isCurrency(unit) || /^\p{Sc}$/u.test(unit)) return { name: name.slice(0, found.index), unit };
  // A cost in other units, such as micros, must not pass for money.
  return { name: /UTC|YYYY/.test(unit) ? name.slice(0, found.index) : name };
}

export function spendColumns(header: string[]): SpendColumns | undefined {
  const parts = header.map(withoutUnit);
  const names = parts.map(({ name }) => name);
  const find = (field: keyof typeof NAMES): number | undefined => columnNamed(names, NAMES[field]);
  const [date, cost] = [find('date'), find('cost')];
  if (date === undefined || cost === undefined) return undefined;
  const isByPeriod = columnNamed([names[date]!], ['reporting starts', 'berichtsstart']) !== undefined;
  return {
    date,
    cost,
    end: isByPeriod ? find('end') : undefined,
    source: find('source'),
    campaign: find('campaign'),
    currency: find('currency'),
    costMark: parts[cost]!.unit,
  };
}
