/** The chores of billing. Each claims its work in Postgres, so any number of processes may run them. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { MINUTE, SECOND } from '../time/span';
import { PlanRetention } from './plan-retention';
import { orNull, StripeGateway } from './stripe-gateway';
import { StripeSync } from './stripe-sync';
import { UsageNotices } from './usage-notices';

@Injectable()
export class BillingWorker implements OnApplicationBootstrap {
  constructor(
    private readonly config: Config,
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly gateway: StripeGateway,
    private readonly sync: StripeSync,
    private readonly notices: UsageNotices,
    private readonly retention: PlanRetention,
  ) {}

  onApplicationBootstrap(): void {
    const isOn = this.config.billing.stripe !== null;
    // With billing off, it only lifts the periods that plans have left behind.
    this.chores.repeatInWorker('billing', (isOn ? 1 : 60) * MINUTE, () => this.retention.sweep());
    if (!isOn) return;
    this.chores.repeatInWorker('billing', MINUTE, () => this.notices.sweep());
    this.chores.repeatInWorker('billing', MINUTE, () => this.readDue());
    this.chores.repeatInWorker('billing', 5 * SECOND, () => this.closeCustomers());
  }

  /** Makes up for lost webhooks. */
  readDue(): Promise<void> {
    return this.workOff('billing_accounts', 'user_id', async (id) => {
      await this.sync.sync(id);
      await this.database.query(
        'UPDATE billing_accounts SET due_at = NULL WHERE user_id = $1 AND customer_id IS NULL',
        [id],
      );
    });
  }

  /** Deleting a customer cancels their subscriptions and forgets their card. Stripe keeps the invoices. */
  closeCustomers(): Promise<void> {
    return this.workOff('billing_closures', 'customer', async (id) => {
      await this.gateway.use((stripe) => orNull(stripe.customers.del(id)));
      await this.database.query('DELETE FROM billing_closures WHERE customer = $1', [id]);
    });
  }

  /** A row that fails is tried again in five minutes, and does not hold up the others meanwhile. */
  private async workOff(table: string, key: string, work: (id: string) => Promise<void>): Promise<void> {
    for (;;) {
      const [row] = await this.database.query<{ id: string }>(
        `UPDATE ${table} SET due_at = now() + interval '5 min' WHERE ${key} = (
           SELECT ${key} FROM ${table} WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED
         ) RETURNING ${key} AS id`,
      );
      if (!row) return;
      await work(row.id);
    }
  }
}
