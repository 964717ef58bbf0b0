/**
 * At Stripe one sale is a charge, a payment intent, and perhaps an invoice and a Checkout session. Only the charge is
 * counted. The others say who bought what, and whether it was a renewal, and the charge links to neither.
 */
import { expanded, idOf, type Stripe } from '../../stripe/stripe-sdk';
import type { FoundPayment } from '../connector';
import { firstText, ownOrderIn, present, visitorIn, visitorInReference } from './reading';
import { saleIdOf, type Ask } from './stripe-api';
import { fromStripeUnits } from './stripe-units';

type Session = Stripe.Checkout.Session;

/** A session expires within a day, and most invoices are charged within hours. */
const LEAD_SECONDS = 86_400;
const FEW_CHARGES = 3;
const MOST_NEARBY_PAGES = 3;
const INVOICE_PARTS = ['payments', 'parent.subscription_details.subscription'];
export const PAID_INVOICES: Stripe.InvoiceListParams = {
  status: 'paid',
  expand: INVOICE_PARTS.map((part) => `data.${part}`),
};
export const COMPLETE_SESSIONS: Stripe.Checkout.SessionListParams = {
  status: 'complete',
  expand: ['data.line_items'],
};

const subscriptionOf = (invoice?: Stripe.Invoice): string | Stripe.Subscription | undefined =>
  invoice?.parent?.subscription_details?.subscription;

function endsTrial(invoice: Stripe.Invoice): boolean {
  const subscription = expanded(subscriptionOf(invoice));
  if (!subscription?.trial_start || subscription.trial_start > subscription.start_date + 60) return false;
  return invoice.lines.data.some(({ period }) => period.start === subscription.trial_end);
}

/** Stripe bills the first payment after a free trial as a cycle, but it is the sale. */
const isRenewal = (invoice?: Stripe.Invoice): boolean =>
  /^subscription_(cycle|update|threshold)$|^automatic_pending/.test(invoice?.billing_reason ?? '') &&
  !endsTrial(invoice!);

/** Hands the newest few hundred of a list to `take`, until it has enough. Says whether that was all of the list. */
async function readSome<Item extends { id: string }>(
  list: (page: Stripe.PaginationParams) => Promise<Stripe.ApiList<Item>>,
  take: (item: Item) => void,
  isEnough: () => boolean,
): Promise<boolean> {
  let last: string | undefined;
  for (let pages = 0; pages < MOST_NEARBY_PAGES && !isEnough(); pages++) {
    const { data, has_more } = await list({ limit: 100, starting_after: last });
    data.forEach(take);
    if (!has_more) return true;
    last = data.at(-1)?.id;
  }
  return false;
}

/** Finds the invoices and sessions of charges: in bulk by their time, then one by one for those still in doubt. */
class Relatives {
  private readonly invoices = new Map<string | undefined, Stripe.Invoice>();
  private readonly sessions = new Map<string | undefined, Session>();
  private hasAllSessions = false;

  constructor(private readonly ask: Ask) {}

  async readAround(charges: Stripe.Charge[]): Promise<void> {
    const times = charges.map(({ created }) => created);
    // Where Checkout starts a subscription, the invoice is made just after the charge.
    const created = { gte: Math.min(...times) - LEAD_SECONDS, lte: Math.max(...times) + 60 };
    const invoiceOf = (charge: Stripe.Charge): Stripe.Invoice | undefined =>
      this.invoices.get(saleIdOf(charge.payment_intent, charge));
    const hasSession = (charge: Stripe.Charge): boolean =>
      [charge.payment_intent, subscriptionOf(invoiceOf(charge))].some((one) => this.sessions.has(idOf(one)));

    await this.ask('invoices', (stripe) =>
      readSome(
        (page) => stripe.invoices.list({ ...page, ...PAID_INVOICES, created }),
        (invoice) => {
          for (const { payment } of invoice.payments?.data ?? [])
            this.invoices.set(saleIdOf(payment.payment_intent, payment.charge), invoice);
        },
        () => charges.every(invoiceOf),
      ),
    );
    this.hasAllSessions = await this.ask('Checkout sessions', (stripe) =>
      readSome(
        (page) => stripe.checkout.sessions.list({ ...page, ...COMPLETE_SESSIONS, created }),
        (session) => {
          for (const id of present(idOf(session.payment_intent), idOf(session.subscription)))
            this.sessions.set(id, session);
        },
        () => charges.every((charge) => hasSession(charge) || isRenewal(invoiceOf(charge))),
      ),
    );
  }

  async of(charge: Stripe.Charge): Promise<{ invoice?: Stripe.Invoice; session?: Session }> {
    const intent = idOf(charge.payment_intent);
    let invoice = this.invoices.get(intent ?? charge.id);
    if (!intent) return { invoice };
    if (this.sessions.has(intent)) return { invoice, session: this.sessions.get(intent) };
    // Every invoice has a customer.
    if (charge.customer) invoice ??= await this.invoiceOf(intent);
    if (isRenewal(invoice)) return { invoice };

    const subscription = idOf(subscriptionOf(invoice));
    // A subscription's session is older than its first payment by the length of the trial.
    const session = subscription
      ? (this.sessions.get(subscription) ?? (await this.sessionOf({ subscription })))
      : this.hasAllSessions
        ? undefined
        : await this.sessionOf({ payment_intent: intent });
    return { invoice, session };
  }

  private invoiceOf(intent: string): Promise<Stripe.Invoice | undefined> {
    return this.ask('invoices', async (stripe) => {
      const payment = { type: 'payment_intent', payment_intent: intent } as const;
      const id = idOf((await stripe.invoicePayments.list({ payment, limit: 1 })).data[0]?.invoice);
      return id ? stripe.invoices.retrieve(id, { expand: INVOICE_PARTS }) : undefined;
    });
  }

  private async sessionOf(filter: Stripe.Checkout.SessionListParams): Promise<Session | undefined> {
    const params = { ...filter, limit: 1, expand: ['data.line_items'] };
    return (await this.ask('Checkout sessions', (stripe) => stripe.checkout.sessions.list(params))).data[0];
  }
}

function itemsOf(currency: string, invoice?: Stripe.Invoice, session?: Session): FoundPayment['items'] {
  const lines =
    invoice?.lines.data ??
    session?.line_items?.data.map((line) => ({ ...line, amount: line.amount_subtotal }));
  return lines
    ?.filter(({ amount }) => amount > 0)
    .map(({ description, quantity, amount }) => ({
      // An invoice writes "2 × Pro (at $9.00 / month)" where Checkout writes "Pro".
      name: (description ?? '').replace(/^\d+ (?:\S+ )?× (.*?)(?: \(at [^()]*\))?$/s, '$1'),
      quantity: quantity || 1,
      price: fromStripeUnits(amount, currency) / (quantity || 1),
    }));
}

function saleOf(charge: Stripe.Charge, invoice?: Stripe.Invoice, session?: Session): FoundPayment {
  const renews = isRenewal(invoice);
  const places = [
    charge.metadata,
    session?.metadata,
    invoice?.metadata,
    invoice?.parent?.subscription_details?.metadata,
  ];
  // Each part payment of an invoice is a sale of its own, and none of them is the invoice.
  const isWhole = !invoice || charge.amount_captured >= invoice.amount_due;
  const otherIds = [invoice?.id ?? idOf(session?.invoice), session?.id, ownOrderIn(renews, ...places)];
  return {
    kind: renews ? 'renewal' : 'sale',
    transaction_id: saleIdOf(charge.payment_intent, charge)!,
    aliases: present(charge.id, ...(isWhole ? otherIds : [])),
    amount: fromStripeUnits(charge.amount_captured, charge.currency),
    currency: charge.currency,
    at: charge.created * 1000,
    visitor_id:
      visitorIn(...places) ?? visitorInReference(session?.payment_link && session.client_reference_id),
    customer_id: idOf(charge.customer),
    email: firstText(
      session?.customer_details?.email,
      invoice?.customer_email,
      charge.billing_details.email,
      charge.receipt_email,
    ),
    items: isWhole ? itemsOf(charge.currency, invoice, session) : undefined,
    // A charge has no time of change. It can only grow by a further capture, or gain relatives.
    revision: charge.amount_captured * 3 + present<object>(invoice, session).length,
    test: !charge.livemode,
  };
}

export async function salesOf(ask: Ask, charges: Stripe.Charge[]): Promise<FoundPayment[]> {
  const paid = charges.filter(({ status, amount_captured }) => status === 'succeeded' && amount_captured > 0);
  const relatives = new Relatives(ask);
  if (paid.length > FEW_CHARGES) await relatives.readAround(paid);
  const sales: FoundPayment[] = [];
  // One after another, which stays under Stripe's 25 requests a second.
  for (const charge of paid) {
    const { invoice, session } = await relatives.of(charge);
    sales.push(saleOf(charge, invoice, session));
  }
  return sales;
}

/** The charge that a finished session led to, if there is one yet. */
export async function chargeIdOfSession(ask: Ask, id: string): Promise<string | undefined> {
  const session = await ask('Checkout sessions', (stripe) => stripe.checkout.sessions.retrieve(id));
  const invoice = idOf(session.invoice);
  let intent = idOf(session.payment_intent);
  if (!intent && invoice) {
    const { data } = await ask('invoices', (stripe) =>
      stripe.invoicePayments.list({ invoice, status: 'paid' }),
    );
    intent = idOf(data[0]?.payment.payment_intent);
  }
  if (!intent) return undefined;
  const { data } = await ask('charges', (stripe) => stripe.charges.list({ payment_intent: intent }));
  return data.find(({ status }) => status === 'succeeded')?.id;
}
