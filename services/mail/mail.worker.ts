import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { PublicAddress } from '../http/public-address';
import { Outbox, type Attempt, type OutboxRow } from '../queue/outbox';
import { Queues } from '../queue/queues';
import { Vault, WrongKeyError } from '../vault/vault';
import { htmlOf, textOf } from './letter';
import type { Mail } from './mailer';
import { withSmtp } from './smtp';

interface Row extends OutboxRow {
  message: Buffer;
}

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** The server will never take this mail. A refused sign-in or sender is the operator's to mend, so is tried again. */
function isFinal(error: unknown): boolean {
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  return (
    error instanceof WrongKeyError || (responseCode >= 500 && (command === 'RCPT TO' || command === 'DATA'))
  );
}

@Injectable()
export class MailWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('mail');
  private readonly outbox: Outbox<Row>;

  constructor(
    queues: Queues,
    private readonly config: Config,
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly address: PublicAddress,
  ) {
    this.outbox = new Outbox(
      database,
      queues,
      { queue: 'mail', table: 'mail_outbox', lane: 'id' },
      this.attempt,
    );
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.config.smtpUrl) await this.outbox.start();
  }

  onModuleDestroy(): void {
    this.outbox.stop();
  }

  private readonly attempt: Attempt<Row> = async (row, isLast) => {
    try {
      await this.transmit(row);
    } catch (error) {
      const givesUp = isLast || isFinal(error);
      this.logger.warn(
        `A mail was not sent: ${(error as Error).message}. ${givesUp ? 'It is given up.' : 'It will be tried again.'}`,
      );
      if (!givesUp) return { retryAfterSeconds: 0 };
    }
    await this.database.query('DELETE FROM mail_outbox WHERE id = $1', [row.id]);
  };

  private async transmit({ id, message }: Row): Promise<void> {
    const { to, replyTo, subject, letter, unsubscribeUrl } = this.vault.open<Mail>(message);
    const { hostname } = new URL(this.address.url);
    const mail = {
      from: this.config.mailFrom ?? { name: 'Footfall', address: `footfall@${hostname}` },
      // As an object, so that a comma in it cannot add a recipient.
      to: { name: '', address: to },
      replyTo: replyTo && { name: '', address: replyTo },
      subject,
      // The same on each attempt, so that a mail program shows a repeat once.
      messageId: `<${id}@${hostname}>`,
      text: textOf(letter),
      html: htmlOf(letter),
      headers: {
        'Auto-Submitted': 'auto-generated',
        ...(unsubscribeUrl && {
          'List-Unsubscribe': `<${unsubscribeUrl}>`,
          'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
        }),
      },
    };
    await withSmtp(this.config.smtpUrl!, TIMEOUTS, (transport) => transport.sendMail(mail));
  }
}
