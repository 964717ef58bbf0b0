/** Keeps a site's alert rules. */
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { ALERT_LIMITS, conditionWords, lengthWords, type Condition } from '../../shared/alerts';
import type { User } from '../../shared/api/accounts';
import type { AlertRule, AlertRuleList, AlertTest } from '../../shared/api/alerts';
import { can, PERMISSIONS, type Access } from '../../shared/permissions';
import { AuditLog } from '../audit/audit-log';
import { Database, type Sql, type Transaction } from '../database/database';
import { Duck } from '../database/duck';
import { Problem } from '../http/problem';
import { Throttle } from '../http/throttle';
import { Mailer } from '../mail/mailer';
import { checkPatterns } from '../reports/check-patterns';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { END_OF_TIME, MINUTE } from '../time/span';
import { readersOf } from './audience';
import { Clock } from './clock';
import { Evidence } from './evidence';
import { CALM } from './judge/verdict';
import { Notifier } from './notifier';
import { checksAround, lagOf } from './schedule';
import type { NewRule, RuleChange } from './schemas';
import { isMuted, lockRules, rulesOf, type StoredRule } from './stored-rules';
import { setIntegrations, setRecipients } from './targets';

export interface Actor {
  site: Site;
  user: User;
  access: Access;
}

const iso = (at: number | null | undefined): string | null => (at ? new Date(at).toISOString() : null);

@Injectable()
export class RulesService {
  private readonly tests = new Throttle(10, 600, 'A site may send 10 tests in 10 minutes.');

  constructor(
    private readonly database: Database,
    private readonly duck: Duck,
    private readonly evidence: Evidence,
    private readonly notifier: Notifier,
    private readonly mailer: Mailer,
    private readonly audit: AuditLog,
    private readonly clock: Clock,
  ) {}

  async list({ site, user, access }: Actor): Promise<AlertRuleList> {
    const readers = await readersOf(this.database, site);
    return {
      rules: await this.shown(this.database, site),
      members: readers.filter(({ id }) => id === user.id || can(access, 'view_team')),
      mail_enabled: this.mailer.isOn,
    };
  }

  async create(actor: Actor, rule: NewRule): Promise<AlertRule> {
    const { site, user } = actor;
    await this.checkCondition(site, rule.condition);
    return this.database.transaction(async (tx) => {
      if ((await lockRules(tx, site)).length >= ALERT_LIMITS.rulesPerSite)
        throw new Problem(409, `A site may have ${ALERT_LIMITS.rulesPerSite} alerts.`);
      const [made] = await tx.query<{ id: string }>(
        `INSERT INTO alert_rules (project_id, name, condition, integration_ids, state, due_at)
         VALUES ($1, $2, $3, '{}', $4, from_ms($5)) RETURNING id`,
        [site.id, rule.name, rule.condition, CALM, this.firstDue(site, rule.condition)],
      );
      const { recipient_ids = can(actor.access, 'view_analytics') ? [user.id] : [] } = rule;
      await this.setTargets(
        tx,
        actor,
        { ...made!, recipient_ids: [], integration_ids: [] },
        { ...rule, recipient_ids },
      );
      await this.audit.record(site, user, 'alert.created', `Added the alert "${rule.name}"`, tx);
      return this.one(tx, site, made!.id);
    });
  }

  async update(actor: Actor, id: string, change: RuleChange): Promise<AlertRule> {
    const { site, user } = actor;
    if (change.condition) await this.checkCondition(site, change.condition);
    return this.withRule(site, id, async (tx, old) => {
      const { name = old.name, condition = old.condition } = change;
      await tx.query('UPDATE alert_rules SET name = $2 WHERE id = $1', [old.id, name]);
      if (!isDeepStrictEqual(condition, old.condition)) {
        await this.notifier.close(tx, site, old, 'changed');
        await tx.query(
          `UPDATE alert_rules SET condition = $2, state = $3, due_at = from_ms($4), revision = revision + 1,
             checked_at = NULL, fault = NULL WHERE id = $1`,
          [old.id, condition, CALM, this.firstDue(site, condition)],
        );
      }
      await this.setTargets(tx, actor, old, change);
      await this.audit.record(site, user, 'alert.updated', `Changed the alert "${name}"`, tx);
      return this.one(tx, site, old.id);
    });
  }

  /** Its history stays. */
  delete({ site, user }: Actor, id: string): Promise<void> {
    return this.withRule(site, id, async (tx, rule) => {
      await this.notifier.close(tx, site, rule, 'deleted');
      await tx.query('DELETE FROM alert_rules WHERE id = $1', [rule.id]);
      await this.audit.record(site, user, 'alert.deleted', `Deleted the alert "${rule.name}"`, tx);
    });
  }

  /** `null` mutes until further notice, and 0 unmutes. */
  mute({ site, user }: Actor, id: string, minutes: number | null): Promise<AlertRule> {
    const until = minutes === null ? END_OF_TIME : minutes === 0 ? null : this.clock.now() + minutes * MINUTE;
    return this.withRule(site, id, async (tx, rule) => {
      await tx.query('UPDATE alert_rules SET muted_until = from_ms($2) WHERE id = $1', [rule.id, until]);
      const summary = `${until ? 'Muted' : 'Unmuted'} the alert "${rule.name}"${minutes ? ` for ${lengthWords(minutes)}` : ''}`;
      await this.audit.record(site, user, until ? 'alert.muted' : 'alert.unmuted', summary, tx);
      return this.one(tx, site, rule.id);
    });
  }

  /** Any reader decides about their own mail. */
  subscribe({ site, user }: Actor, id: string, isOn: boolean): Promise<AlertRule> {
    return this.withRule(site, id, async (tx, rule) => {
      const others = rule.recipient_ids.filter((each) => each !== user.id);
      await setRecipients(tx, site, rule, isOn ? [...others, user.id] : others);
      return this.one(tx, site, rule.id);
    });
  }

  test({ site, user }: Actor, id: string): Promise<AlertTest> {
    return this.withRule(site, id, async (tx, rule) => {
      await this.tests.take(site.publicId);
      const text = `This is a test. The alert watches for: ${conditionWords(rule.condition, site.currency)}.`;
      const news = { type: 'test', at: this.clock.now(), title: rule.name, text, figures: {} } as const;
      return this.notifier.tell(tx, site, rule, news, user.id);
    });
  }

  private async checkCondition(site: Site, condition: Condition): Promise<void> {
    await this.evidence.goalName(site, condition);
    if ('filters' in condition) await checkPatterns(this.duck, condition.filters);
  }

  /** A new condition is judged at once, on the latest stretch of time that is over. */
  private firstDue(site: Site, condition: Condition): number | null {
    if (condition.kind === 'payment') return null;
    const lag = lagOf(condition);
    return checksAround(condition, new Calendar(site.timezone), this.clock.now() - lag).from + lag;
  }

  private async setTargets(
    tx: Sql,
    { site, access }: Actor,
    old: Pick<StoredRule, 'id' | 'recipient_ids' | 'integration_ids'>,
    { recipient_ids, integration_ids }: RuleChange,
  ): Promise<void> {
    if (recipient_ids) await setRecipients(tx, site, old, recipient_ids);
    if (!integration_ids || isDeepStrictEqual(integration_ids, old.integration_ids)) return;
    if (!can(access, 'manage_integrations'))
      throw new Problem(
        403,
        `Choosing Slack channels or webhooks needs the permission "${PERMISSIONS.manage_integrations.label}".`,
      );
    await setIntegrations(tx, site, old, integration_ids);
  }

  private withRule<Result>(
    site: Site,
    id: string,
    work: (tx: Transaction, rule: StoredRule) => Promise<Result>,
  ): Promise<Result> {
    return this.database.transaction(async (tx) => {
      const rule = (await lockRules(tx, site)).find((each) => each.id === id.toLowerCase());
      if (!rule) throw new Problem(404, 'Alert not found');
      return work(tx, rule);
    });
  }

  private async one(sql: Sql, site: Site, id: string): Promise<AlertRule> {
    return (await this.shown(sql, site)).find((rule) => rule.id === id)!;
  }

  private async shown(sql: Sql, site: Site): Promise<AlertRule[]> {
    const readers = new Set((await readersOf(sql, site)).map(({ id }) => id));
    const fired = await sql.query<{ id: string; at: number | null }>(
      `SELECT id, (SELECT to_ms(at) FROM alert_events WHERE rule_id = rule.id AND type = 'fired' ORDER BY position DESC LIMIT 1) AS at
       FROM alert_rules rule WHERE project_id = $1`,
      [site.id],
    );
    const now = this.clock.now();
    return (await rulesOf(sql, site)).map((rule) => ({
      id: rule.id,
      name: rule.name,
      condition: rule.condition,
      recipient_ids: rule.recipient_ids.filter((id) => readers.has(id)),
      integration_ids: rule.integration_ids,
      firing_since: iso(rule.state.open[0]?.since),
      is_muted: isMuted(rule, now),
      muted_until: isMuted(rule, now) && rule.muted_until! < END_OF_TIME ? iso(rule.muted_until) : null,
      checked_at: iso(rule.checked_at),
      last_fired_at: iso(fired.find(({ id }) => id === rule.id)?.at),
      fault: rule.fault,
      created_at: iso(rule.created_at)!,
    }));
  }
}
