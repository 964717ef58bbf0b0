/** A credit as the payments list shows it, with the reason for its attribution in words. */
import type { PaymentRow } from '../../../shared/api/revenue';
import type { MatchedBy } from '../../../shared/revenue';
import { toMajor } from '../../money/money';
import type { Credit } from '../credit';
import type { Scope } from './params';

export type ListedCredit = Pick<
  Credit,
  | 'record_id'
  | 'order_key'
  | 'aliases'
  | 'at'
  | 'kind'
  | 'amount'
  | 'currency'
  | 'original_amount'
  | 'original_currency'
  | 'rated_on'
  | 'source'
  | 'customer_id'
  | 'items'
  | 'matched_by'
  | 'inherited_from'
> &
  Pick<PaymentRow, 'credited_to' | 'visit_count'> & { has_email: boolean };

const FOUND: Record<MatchedBy, string> = {
  visitor_id: 'The buyer was found by visitor id.',
  customer_id: 'The buyer was found by customer id, through an identify call.',
  email: 'The buyer was found by email, through an identify call.',
};

/** A sale that came as an event with no `order_id` has none. */
const idOf = (orderKey: string): string | null =>
  orderKey.startsWith('order:') ? orderKey.slice('order:'.length) : null;

function leadOf({ kind, inherited_from }: ListedCredit): string | undefined {
  if (kind === 'refund') return 'A refund is credited like its sale.';
  if (inherited_from === null) return undefined;
  const id = idOf(inherited_from);
  return `A renewal takes the credit of the customer's first payment${id === null ? '' : `, ${id}`}.`;
}

function choiceOf({ matched_by, credited_to, visit_count, customer_id, has_email }: ListedCredit): string {
  if (matched_by === null) {
    return customer_id !== null || has_email
      ? 'No visitor has been identified with this customer id or email. The credit follows once one is.'
      : 'The payment names no visitor, customer or email.';
  }
  const found = FOUND[matched_by];
  if (!credited_to) return `${found} They had no visit in the 90 days before paying.`;
  if (visit_count === 1) return `${found} Their only visit in the 90 days before paying gets the credit.`;
  const visits = `their ${visit_count} visits in the 90 days before paying`;
  return credited_to.channel === null
    ? `${found} All ${visits} were direct, so the latest gets the credit.`
    : `${found} Of ${visits}, the one from ${credited_to.channel} is the latest that was not direct, so it gets the credit.`;
}

export function paymentRowOf(credit: ListedCredit, { calendar, context }: Scope): PaymentRow {
  const { kind, source, customer_id, matched_by, credited_to, visit_count, original_currency } = credit;
  return {
    id: credit.record_id,
    timestamp: calendar.format(credit.at),
    kind,
    transaction_id: idOf(credit.order_key),
    other_ids: (JSON.parse(credit.aliases ?? '[]') as string[]).flatMap((key) => idOf(key) ?? []),
    amount: credit.currency === context.currency ? toMajor(credit.amount, credit.currency) : null,
    original_amount: toMajor(credit.original_amount, original_currency),
    original_currency,
    rate_date: credit.rated_on,
    source,
    customer_id,
    products: (JSON.parse(credit.items ?? '[]') as { name: string }[]).map(({ name }) => name),
    matched_by,
    credited_to,
    explanation: [leadOf(credit) ?? [], choiceOf(credit)].flat().join(' '),
    visit_count,
  };
}
