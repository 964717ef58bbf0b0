/** Sends each report once. A subscription moves on to its next period in the transaction that queues the mail. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { ReportPeriod } from '../../shared/alerts';
import { readersOf } from '../alerts/audience';
import { Barrier } from '../alerts/barrier';
import { Clock } from '../alerts/clock';
import { lockAlerts } from '../alerts/stored-rules';
import { Database } from '../database/database';
import { Mailer } from '../mail/mailer';
import { Chores } from '../processes/chores';
import { SitesRepository } from '../sites/sites.repository';
import { Period } from './periods';
import { ReportWriter } from './report-writer';

const SWEEP_MS = 30_000;

interface Due {
  publicId: string;
  kind: ReportPeriod;
  firstDay: number;
}

@Injectable()
export class ReportSender implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly barrier: Barrier,
    private readonly writer: ReportWriter,
    private readonly mailer: Mailer,
    private readonly clock: Clock,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    if (this.mailer.isOn) this.chores.repeatInWorker('mail-reports', SWEEP_MS, () => this.sweep());
  }

  /** After a long downtime, each sweep sends the next of the periods that were missed. */
  async sweep(): Promise<void> {
    const due = await this.database.query<Due>(
      `SELECT DISTINCT public_id AS "publicId", period AS kind, first_day AS "firstDay"
       FROM mail_reports JOIN projects ON id = project_id WHERE due_at <= from_ms($1) ORDER BY first_day`,
      [this.clock.now()],
    );
    // One site that fails does not hold up the others.
    const failures: unknown[] = [];
    for (const each of due) await this.send(each).catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  private async send({ publicId, kind, firstDay }: Due): Promise<void> {
    const site = await this.sites.find(publicId);
    if (!site) return;
    const period = new Period(kind, firstDay, site.timezone);
    // The site's zone may have changed since the time was set.
    if (period.dueAt > this.clock.now() || (await this.barrier.settledAt(site, period.dueAt)) < period.dueAt)
      return;
    const letter = await this.writer.letterOf(site, period);
    await this.database.transaction(async (tx) => {
      await lockAlerts(tx, site);
      const moved = await tx.query<{ user_id: string }>(
        `UPDATE mail_reports SET first_day = $4, due_at = from_ms($5)
         WHERE project_id = $1 AND period = $2 AND first_day = $3 RETURNING user_id`,
        [site.id, kind, firstDay, period.next.firstDay, period.next.dueAt],
      );
      for (const reader of await readersOf(tx, site)) {
        if (!moved.some(({ user_id }) => user_id === reader.id)) continue;
        await this.mailer.send(await this.writer.mailOf(site, period, letter, reader), { sql: tx, site });
      }
    });
  }
}
