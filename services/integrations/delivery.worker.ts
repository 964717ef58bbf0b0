import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { INTEGRATION_LIMITS, type IntegrationKind } from '../../shared/integrations';
import { Database } from '../database/database';
import { OutboundClient } from '../outbound/outbound-client';
import { OutboundError } from '../outbound/outbound-error';
import { Chores } from '../processes/chores';
import { Outbox, type Attempt, type OutboxRow } from '../queue/outbox';
import { Queues } from '../queue/queues';
import { HOUR } from '../time/span';
import { Vault, WrongKeyError } from '../vault/vault';
import type { Envelope } from './message';
import { DIALECTS, outcomeOf, type Outcome, type ReceiverSecrets } from './receivers';

interface Row extends OutboxRow {
  integration_id: string;
  message: Envelope;
}

const CAPS = { timeoutMs: 10_000, maxBytes: 1000, truncate: true };

@Injectable()
export class DeliveryWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly outbox: Outbox<Row>;

  constructor(
    queues: Queues,
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly client: OutboundClient,
    private readonly chores: Chores,
  ) {
    this.outbox = new Outbox(
      database,
      queues,
      { queue: 'deliver', table: 'deliveries', lane: 'integration_id' },
      this.attempt,
    );
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.outbox.start();
    this.chores.repeatInWorker('deliver', HOUR, () => this.prune());
  }

  onModuleDestroy(): void {
    this.outbox.stop();
  }

  private readonly attempt: Attempt<Row> = async (row, isLast) => {
    const { verdict, words, retryAfterSeconds = 0 } = await this.send(row);
    const status = verdict === 'delivered' ? verdict : verdict === 'retry' && !isLast ? 'pending' : 'failed';
    if (verdict === 'gone') {
      await this.database.query(
        'UPDATE integrations SET is_active = false, stopped_because = $2 WHERE id = $1',
        [row.integration_id, words],
      );
    }
    await this.database.query(
      `UPDATE deliveries SET status = $2, outcome = $3, due_at = CASE WHEN $2 = 'pending' THEN due_at END WHERE id = $1`,
      [row.id, status, words],
    );
    return status === 'pending' ? { retryAfterSeconds } : undefined;
  };

  private async send({ integration_id, message }: Row): Promise<Outcome> {
    const [receiver] = await this.database.query<{ kind: IntegrationKind; secrets: Buffer }>(
      'SELECT kind, secrets FROM integrations WHERE id = $1 AND is_active',
      [integration_id],
    );
    if (!receiver) return { verdict: 'failed', words: 'The integration was turned off.' };
    try {
      const secrets = this.vault.open<ReceiverSecrets>(receiver.secrets);
      const sent = DIALECTS[receiver.kind].write(message, secrets);
      return outcomeOf(receiver.kind, await this.client.post(secrets.url, sent, CAPS));
    } catch (error) {
      if (error instanceof WrongKeyError) return { verdict: 'retry', words: error.message };
      if (!(error instanceof OutboundError)) throw error;
      return { verdict: error.fault === 'refused' ? 'failed' : 'retry', words: error.message };
    }
  }

  async prune(): Promise<void> {
    await this.database.query(
      `DELETE FROM deliveries WHERE due_at IS NULL AND created_at < now() - interval '${INTEGRATION_LIMITS.logDays} days'`,
    );
  }
}
