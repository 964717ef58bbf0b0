/** The plan table as Stripe's products and prices. They go by fixed names, so no id has to be stored. */
import type { PlanChoice } from '../../shared/api/billing';
import {
  PERIODS,
  PLAN_CURRENCY,
  planName,
  TIER_KEYS,
  tierOf,
  type Period,
  type TierKey,
} from '../../shared/plans';
import { Problem } from '../http/problem';
import type { Stripe } from '../stripe/stripe-sdk';
import { orNull } from './stripe-gateway';

const INTERVALS = { monthly: 'month', yearly: 'year' } as const satisfies Record<Period, string>;
const PORTAL_MARK = { footfall: 'portal' };

const productIdOf = (tier: TierKey): string => `footfall_${tier.toLowerCase().replace('+', '')}`;
const lookupKeyOf = ({ tier, period }: PlanChoice): string => `${productIdOf(tier)}_${period}`;
const centsOf = ({ tier, period }: PlanChoice): number => tierOf(tier)[period] * 100;

/** The product names the tier, so a customer on an older or a special price keeps theirs. */
export function choiceOf({ product, recurring }: Stripe.Price): PlanChoice | undefined {
  const id = typeof product === 'string' ? product : product.id;
  const tier = TIER_KEYS.find((key) => productIdOf(key) === id);
  return tier && { tier, period: recurring?.interval === 'year' ? 'yearly' : 'monthly' };
}

/** Only a price that is the table's: nobody pays another than the one they were shown. */
async function findPrice(stripe: Stripe, choice: PlanChoice): Promise<Stripe.Price | undefined> {
  const { data } = await stripe.prices.list({ lookup_keys: [lookupKeyOf(choice)], active: true });
  return data.find(
    (price) =>
      choiceOf(price)?.tier === choice.tier &&
      price.unit_amount === centsOf(choice) &&
      price.currency === PLAN_CURRENCY.toLowerCase() &&
      price.recurring?.interval === INTERVALS[choice.period] &&
      price.recurring.interval_count === 1,
  );
}

export async function priceIdOf(stripe: Stripe, choice: PlanChoice): Promise<string> {
  const price = await findPrice(stripe, choice);
  if (price) return price.id;
  throw new Problem(503, 'This plan cannot be bought yet. The operator must run `footfall setup-billing`.');
}

export async function findPortal(stripe: Stripe): Promise<string | undefined> {
  const { data } = await stripe.billingPortal.configurations.list({ active: true, limit: 100 });
  return data.find(({ metadata }) => metadata?.footfall === PORTAL_MARK.footfall)?.id;
}

/** Makes what is missing, and tells of each thing that it makes. */
export async function setUpCatalogue(stripe: Stripe, tell: (done: string) => void): Promise<void> {
  for (const tier of TIER_KEYS) {
    const id = productIdOf(tier);
    const product = await orNull(stripe.products.retrieve(id));
    if (!product) await stripe.products.create({ id, name: `Footfall, ${planName(tier)} a month` });
    else if (!product.active) await stripe.products.update(id, { active: true });
    if (!product?.active) tell(`${product ? 'Restored' : 'Created'} the product ${id}`);

    for (const period of PERIODS) {
      const choice = { tier, period };
      if (await findPrice(stripe, choice)) continue;
      // A price cannot be changed. A new one takes its name, and its subscribers stay on the old.
      await stripe.prices.create({
        product: id,
        currency: PLAN_CURRENCY.toLowerCase(),
        unit_amount: centsOf(choice),
        recurring: { interval: INTERVALS[period] },
        lookup_key: lookupKeyOf(choice),
        transfer_lookup_key: true,
      });
      tell(`Created the price ${lookupKeyOf(choice)}`);
    }
  }

  if (await findPortal(stripe)) return;
  await stripe.billingPortal.configurations.create({
    metadata: PORTAL_MARK,
    features: {
      customer_update: { enabled: true, allowed_updates: ['name', 'address', 'tax_id'] },
      invoice_history: { enabled: true },
      payment_method_update: { enabled: true },
      subscription_cancel: { enabled: true, mode: 'at_period_end' },
    },
  });
  tell("Created the customer portal's configuration");
}
