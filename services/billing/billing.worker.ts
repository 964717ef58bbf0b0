/** The chores of billing. Each claims its work in Postgres, so any number of processes may run them. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Roles } from '../processes/roles';
import { Repeater } from '../time/repeater';
import { MINUTE, SECOND } from '../time/span';
import { PlanRetention } from './plan-retention';
import { orNull, StripeGateway } from './stripe-gateway';
import { StripeSync } from './stripe-sync';
import { UsageNotices } from './usage-notices';

@Injectable()
export class BillingWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly chores: Repeater[];

  constructor(
    config: Config,
    private readonly roles: Roles,
    private readonly database: Database,
    private readonly gateway: StripeGateway,
    private readonly sync: StripeSync,
    notices: UsageNotices,
    retention: PlanRetention,
  ) {
    const isOn = config.billing.stripe !== null;
    this.chores = [
      // With billing off, it only lifts the periods that plans have left behind.
      new Repeater('billing', (isOn ? 1 : 60) * MINUTE, () => retention.sweep()),
      ...(isOn
        ? [
            new Repeater('billing', MINUTE, () => notices.sweep()),
            new Repeater('billing', MINUTE, () => this.readDue()),
            new Repeater('billing', 5 * SECOND, () => this.closeCustomers()),
          ]
        : []),
    ];
  }

  onApplicationBootstrap(): void {
    this.roles.startInWorker(...this.chores);
  }

  onModuleDestroy(): void {
    for (const chore of this.chores) chore.stop();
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
