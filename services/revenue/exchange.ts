/** Converts money to a site's currency, in whole numbers throughout. */
import type { Transaction } from '../database/database';
import { lockShared } from '../database/locks';
import { digitsOf } from '../money/money';
import { DAY } from '../time/span';

/** How many days a rate stands in for later ones. The ECB quotes none on weekends and holidays. */
export const RATE_DAYS = 7;

/** The rate that holds for a currency on a UTC day, counted from 1970. */
export interface Quote {
  currency: string;
  day: number;
  /** In decimal. */
  per_euro: string;
  quoted_on: string;
}

export interface Rate {
  /** Rounds half away from zero. */
  convert: (minor: number) => number;
  quotedOn: string;
}

const dayOf = (at: number): number => Math.floor(at / DAY);
const EURO = { per_euro: '1', quoted_on: '' };

/** Minor units for one euro, as a fraction. */
function minorPerEuro(currency: string, perEuro: string): [bigint, bigint] {
  const [whole, decimals = ''] = perEuro.split('.');
  return [BigInt(whole + decimals) * 10n ** BigInt(digitsOf(currency)), 10n ** BigInt(decimals.length)];
}

export class Exchange {
  private readonly quotes: Map<string, Quote>;

  constructor(
    readonly currency: string,
    quotes: Quote[],
  ) {
    this.quotes = new Map(quotes.map((quote) => [`${quote.currency} ${quote.day}`, quote]));
  }

  static async load(
    tx: Transaction,
    currency: string,
    money: { currency: string; at: number }[],
  ): Promise<Exchange> {
    const foreign = money.filter((each) => each.currency !== currency);
    if (foreign.length === 0) return new Exchange(currency, []);
    // New rates wait for this transaction, or it for them. Otherwise each could miss what the other writes.
    await lockShared(tx, 'conversion');
    const quotes = await tx.query<Quote>(
      `SELECT asked.*, found.* FROM (
         SELECT DISTINCT unnest(ARRAY[paid_in, $1]) AS currency, day FROM unnest($2::text[], $3::int[]) paid (paid_in, day)
       ) asked, LATERAL (
         SELECT per_euro::text, day::text AS quoted_on FROM exchange_rates WHERE currency = asked.currency
           AND day BETWEEN date '1970-01-01' + asked.day - ${RATE_DAYS} AND date '1970-01-01' + asked.day
         ORDER BY day DESC LIMIT 1
       ) found`,
      [currency, foreign.map((each) => each.currency), foreign.map(({ at }) => dayOf(at))],
    );
    return new Exchange(currency, quotes);
  }

  /** None for the site's own currency, or where either side has no rate. */
  rateFor(currency: string, at: number): Rate | undefined {
    if (currency === this.currency) return undefined;
    const [from, to] = [currency, this.currency].map((code) =>
      code === 'EUR' ? EURO : this.quotes.get(`${code} ${dayOf(at)}`),
    );
    if (!from || !to) return undefined;
    const [fromUnits, fromScale] = minorPerEuro(currency, from.per_euro);
    const [toUnits, toScale] = minorPerEuro(this.currency, to.per_euro);
    const [times, over] = [toUnits * fromScale, toScale * fromUnits];
    return {
      convert: (minor) => {
        const size = (2n * BigInt(Math.abs(minor)) * times + over) / (2n * over);
        return Number(minor < 0 ? -size : size);
      },
      quotedOn: from.quoted_on > to.quoted_on ? from.quoted_on : to.quoted_on,
    };
  }
}
