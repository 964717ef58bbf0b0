/** Finds, exports and erases all that a site holds on one visitor or customer. */
import { PassThrough, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { User } from '../../shared/api/accounts';
import type { Holdings, PersonQuery } from '../../shared/api/privacy';
import { AuditLog } from '../audit/audit-log';
import { Database, type Transaction } from '../database/database';
import { storable } from '../database/storable';
import { Problem } from '../http/problem';
import { Anonymiser } from '../ingest/anonymiser';
import { hashOfKey } from '../removal/erased-keys';
import { givingWay } from '../removal/giving-way';
import { LogEraser } from '../removal/log-eraser';
import { findPerson, keysOfPerson, type Person } from '../removal/person';
import { rowsOfPerson } from '../removal/person-rows';
import { NOBODY } from '../revenue/identities';
import type { Site } from '../sites/site';
import { MINUTE } from '../time/span';
import { exportPerson } from './export-person';
import { holdingsOf } from './holdings';

const AT_ONCE = 3;
const MOST_WAITING = 30;
const DOWNLOAD_MS = 5 * MINUTE;

/** Deriving deletes from these, and needs their rows to know which rollups to outdate. */
const DERIVED = ['visits', 'credits'];

const whom = (query: PersonQuery): string => (query.visitor_id ? 'a visitor' : 'a customer');
/** An id may be any text, so it is tried as given, and also without the spaces that pasting adds. */
const formsOf = (id: string | undefined): string[] =>
  id ? [...new Set([storable(id), storable(id).trim() || id])] : [];

@Injectable()
export class PrivacyService {
  /** Each request may read a site's whole log, and holds a connection meanwhile. */
  private readonly turns = pLimit(AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly anonymiser: Anonymiser,
    private readonly audit: AuditLog,
  ) {}

  lookUp(site: Site, query: PersonQuery): Promise<Holdings> {
    return this.inTurn(() =>
      this.database.snapshot(async (tx) => holdingsOf(tx, site.id, await this.find(tx, site, query))),
    );
  }

  /** Resolves once the person is found. A later failure cuts the stream short. */
  async export(site: Site, user: User, query: PersonQuery): Promise<Readable> {
    return new Promise((resolve, reject) => {
      const write = async (tx: Transaction): Promise<void> => {
        const person = await this.find(tx, site, query);
        await this.audit.record(site, user, 'privacy.exported', `Exported the data of ${whom(query)}`);
        const file = new PassThrough();
        resolve(file);
        await pipeline(exportPerson(tx, site, person), file, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
      };
      this.inTurn(() => this.database.snapshot(write)).catch(reject);
    });
  }

  /** Returns what there was. Also with nothing stored, the erasure holds for what still waits in the queue. */
  erase(site: Site, user: User, query: PersonQuery): Promise<Holdings> {
    return this.inTurn(() =>
      givingWay(this.database, async (tx) => {
        const log = await LogEraser.open(tx, site.id);
        if (!log) throw new Problem(409, 'The website has just been reset or deleted.');
        const person = await this.find(tx, site, query);
        const holdings = await holdingsOf(tx, site.id, person);

        await log.events(person.visitors);
        await log.money('order_key = ANY($2)', person.orders);
        await log.query(
          'UPDATE money_records SET visitor = NULL WHERE project_id = $1 AND visitor = ANY($2)',
          person.visitors,
        );
        for (const { table, condition, values } of await rowsOfPerson(tx, site.id, person)) {
          if (!DERIVED.includes(table)) await tx.query(`DELETE FROM ${table} WHERE ${condition}`, values);
        }
        if (person.visitors.length > 0) await log.unusedAgents();
        await log.finish();

        await this.remember(log, site, person);
        await tx.query(`INSERT INTO removals (kind, site) VALUES ('files', $1)`, [site.publicId]);
        await this.audit.record(site, user, 'privacy.erased', `Erased the data of ${whom(query)}`, tx);
        return holdings;
      }),
    );
  }

  /** The time always rises, since log writers tell by it that there is a new erasure. */
  private async remember(log: LogEraser, site: Site, person: Person): Promise<void> {
    await log.query(
      `WITH fence AS (UPDATE projects SET erased_at = from_ms($3) WHERE id = $1)
       INSERT INTO erased_keys SELECT $1, unnest($2::text[]), from_ms($3)
       ON CONFLICT (project_id, hash) DO UPDATE SET erased_at = excluded.erased_at`,
      [...new Set(keysOfPerson(person).map((key) => hashOfKey(site, key)))],
      Math.max(Date.now(), (log.fence.erasedAt ?? 0) + 1),
    );
  }

  private find(
    tx: Transaction,
    site: Site,
    { visitor_id, customer_id, email }: PersonQuery,
  ): Promise<Person> {
    if (NOBODY.test(customer_id?.trim() ?? ''))
      throw Problem.field(
        'customer_id',
        'stands for everyone who is not signed in. Use an email address or a visitor ID',
      );
    return findPerson(tx, site.id, {
      visitorIds: formsOf(visitor_id),
      customerIds: formsOf(customer_id),
      emailHashes: email ? [this.anonymiser.hashEmail(site, email)] : [],
    });
  }

  private async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.turns.pendingCount >= MOST_WAITING)
      throw Problem.unavailable('Too many privacy requests are under way. Try again shortly.');
    return this.turns(work);
  }
}
