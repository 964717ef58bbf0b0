import { Injectable } from '@nestjs/common';
import { PROVIDERS, type ProviderId } from '../../shared/providers';
import { parseJson } from '../http/json';
import { Problem } from '../http/problem';
import { SitesRepository } from '../sites/sites.repository';
import { refuseSuspended } from '../sites/suspension';
import { Vault, WrongKeyError } from '../vault/vault';
import { accountOf } from './connection';
import { ConnectionsRepository } from './connections.repository';
import type { Webhook } from './connector';
import { Connectors } from './connectors';
import { ProviderError, UnreadableData } from './provider-error';
import { Recorder } from './recorder';

@Injectable()
export class WebhookReceiver {
  constructor(
    private readonly sites: SitesRepository,
    private readonly connections: ConnectionsRepository,
    private readonly connectors: Connectors,
    private readonly recorder: Recorder,
    private readonly vault: Vault,
  ) {}

  /** Resolves once the payment is committed. On a 503 the provider sends the event again. */
  async receive(siteId: string, provider: ProviderId, webhook: Webhook): Promise<void> {
    const site = await this.sites.find(siteId);
    const connection = site && (await this.connections.find(site, provider));
    if (!connection)
      throw new Problem(404, `No website with this id is connected to ${PROVIDERS[provider].name}.`);
    refuseSuspended(site);
    const secretName = PROVIDERS[provider].webhookLabel ?? "webhook's secret";
    if (!connection.webhook_secret)
      throw new Problem(400, `The signature cannot be checked: add the ${secretName} on the Revenue tab.`);

    const connector = this.connectors[provider];
    try {
      const account = accountOf(connection, this.vault);
      if (!(await connector.isSigned(webhook, this.vault.open<string>(connection.webhook_secret), account)))
        throw new Problem(
          400,
          `The signature is wrong or too old. Check the ${secretName} on the Revenue tab.`,
        );
      const event = parseJson(webhook.body.toString(), 'body');
      await this.recorder.record(site, connection, await connector.readEvent(account, event));
    } catch (error) {
      if (error instanceof WrongKeyError)
        throw Problem.unavailable('Webhooks cannot be checked. See the Revenue tab.');
      if (error instanceof UnreadableData) throw new Problem(400, error.message);
      throw error instanceof ProviderError ? Problem.unavailable(error.message) : error;
    }
    await this.connections.change(connection, { last_webhook_at: new Date() });
  }
}
