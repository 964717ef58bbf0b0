/** Joining and leaving the newsletter. Nobody is on the list until they have opened the mail's link. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { MESSAGE_LIMITS } from '../../shared/message-limits';
import { Database, type Sql } from '../database/database';
import { Problem } from '../http/problem';
import { Mailer } from '../mail/mailer';
import { Chores } from '../processes/chores';
import { NewsletterLinks } from './newsletter-links';

const { confirmDays, resendMinutes } = MESSAGE_LIMITS;
const SWEEP_MS = 600_000;
const MAILS_PER_SWEEP = 200;
const EXPIRED = `(confirmed_at IS NULL AND mailed_at < now() - interval '${confirmDays} days')`;

@Injectable()
export class Newsletter implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
    private readonly mailer: Mailer,
    private readonly links: NewsletterLinks,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('newsletter', SWEEP_MS, () => this.sweep());
  }

  /** Only the mail says whether the address was on the list already. */
  async subscribe(email: string): Promise<void> {
    await this.links.load();
    await this.database.transaction(async (sql) => {
      await sql.query(
        `INSERT INTO newsletter_subscribers AS known (email) VALUES ($1)
         ON CONFLICT (email) DO UPDATE SET mailed_at = NULL
         WHERE known.mailed_at < now() - interval '${resendMinutes} minutes'`,
        [email],
      );
      await this.mailOwed(sql, email);
    });
  }

  async confirm(token: string): Promise<void> {
    const confirmed = await this.database.query(
      `UPDATE newsletter_subscribers SET confirmed_at = coalesce(confirmed_at, now())
       WHERE id = $1 AND ${EXPIRED} IS NOT TRUE RETURNING 1`,
      [await this.links.read('confirm', token)],
    );
    if (confirmed.length === 0)
      throw new Problem(410, 'This link has expired. Subscribe again to get a new one.');
  }

  async unsubscribe(token: string): Promise<void> {
    const id = await this.links.read('unsubscribe', token);
    await this.database.query('DELETE FROM newsletter_subscribers WHERE id = $1', [id]);
  }

  /** Forgets those who never confirmed, and writes to those who asked while the server could not send mail. */
  async sweep(): Promise<void> {
    await this.database.query(`DELETE FROM newsletter_subscribers WHERE ${EXPIRED}`);
    if (!this.mailer.isOn) return;
    await this.links.load();
    await this.database.transaction((sql) => this.mailOwed(sql, null));
  }

  private async mailOwed(sql: Sql, onlyTo: string | null): Promise<void> {
    if (!this.mailer.isOn) return;
    const owed = await sql.query<{ id: string; email: string; confirmed_at: Date | null }>(
      `UPDATE newsletter_subscribers SET mailed_at = now() WHERE id = ANY (ARRAY(
         SELECT id FROM newsletter_subscribers WHERE mailed_at IS NULL AND ($1::text IS NULL OR email = $1)
         LIMIT ${MAILS_PER_SWEEP} FOR UPDATE SKIP LOCKED))
       RETURNING id, email, confirmed_at`,
      [onlyTo],
    );
    for (const { id, email, confirmed_at: isConfirmed } of owed) {
      const unsubscribeUrl = await this.links.unsubscribeUrl(id);
      const words = isConfirmed
        ? {
            heading: 'You are already subscribed',
            paragraphs: [
              'This address is on the list for the Footfall newsletter. There is nothing more to do.',
            ],
          }
        : {
            heading: 'Confirm your subscription',
            paragraphs: ['Someone asked for the Footfall newsletter to be sent to this address.'],
            action: { label: 'Confirm', url: await this.links.confirmUrl(id) },
            footnote: `If it was not you, do nothing. The address is forgotten after ${confirmDays} days.`,
          };
      const letter = { ...words, footerLink: { label: 'Unsubscribe', url: unsubscribeUrl } };
      await this.mailer.send({ to: email, subject: words.heading, letter, unsubscribeUrl }, { sql });
    }
  }
}
