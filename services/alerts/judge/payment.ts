import type { PaymentArrival } from '../../../shared/alerts';
import { toMinor } from '../../money/money';

/** `worth` is in minor units of the site's currency. Without a rate it is `null`, and the sale is told. */
export const isWorthTelling = (rule: PaymentArrival, worth: number | null, currency: string): boolean =>
  worth === null || worth >= toMinor(rule.min_amount, currency);
