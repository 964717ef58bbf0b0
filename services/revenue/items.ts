/** The products of a sale. Senders may put anything in `items`, and a sale is never refused for it. */
import { LIMITS } from '../../shared/limits';
import { cutTo, storable } from '../database/storable';
import { apportion } from '../money/money';

const MOST_ITEMS = 200;
const MOST_QUANTITY = 1e9;

export interface Item {
  name: string;
  quantity: number;
  /** For one unit, in major units. */
  price?: number;
}

function numberOf(value: unknown, most: number): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number <= most ? number : undefined;
}

const nameOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';

export function itemsOf(given: unknown): Item[] {
  if (!Array.isArray(given)) return [];
  return given.slice(0, MOST_ITEMS).flatMap((item: Record<string, unknown> | null) => {
    const name = nameOf(item) || nameOf(item?.name) || nameOf(item?.id);
    const quantity = numberOf(item?.quantity, MOST_QUANTITY) ?? 1;
    if (!name || quantity === 0) return [];
    const price = numberOf(item?.price, LIMITS.amount);
    return { name: storable(cutTo(LIMITS.dimensionLength, name)), quantity, price };
  });
}

/** Shares what was paid by price times quantity, or by quantity where a price is missing. */
export function itemShares(
  items: Item[],
  paid: number,
): { name: string; quantity: number; amount: number }[] {
  const isPriced = items.every(({ price }) => price !== undefined) && items.some(({ price }) => price! > 0);
  const weights = items.map(({ quantity, price }) =>
    BigInt(Math.ceil(quantity * (isPriced ? price! : 1) * 1e6)),
  );
  const amounts = apportion(paid, weights);
  return items.map(({ name, quantity }, index) => ({ name, quantity, amount: amounts[index]! }));
}
