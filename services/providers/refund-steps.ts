/** Makes single refunds out of running totals, so that each part of a sale is refunded on its own day. */
import type { ProviderId } from '../../shared/providers';
import type { Sql } from '../database/database';
import { toMajor, toMinor } from '../money/money';
import { erasuresOf } from '../removal/erased-keys';
import { keyOf } from '../removal/person-keys';
import type { Site } from '../sites/site';
import type { FoundPayment } from './connector';

/**
 * Totals can arrive out of order. A late one splits a step in two, so all steps are stated again, with their number
 * as the revision.
 */
export async function refundSteps(
  sql: Sql,
  site: Site,
  provider: ProviderId,
  refund: FoundPayment,
): Promise<FoundPayment[]> {
  // An order that a privacy request has erased is not written back.
  if ((await erasuresOf(sql, site, [keyOf('order', refund.transaction_id)])).size > 0) return [];
  const sale = [site.id, provider, refund.transaction_id];
  await sql.query('INSERT INTO provider_refund_totals VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING', [
    ...sale,
    toMinor(refund.amount, refund.currency),
    new Date(refund.at),
  ]);
  const totals = await sql.query<{ total: number; at: Date }>(
    `SELECT total, at FROM provider_refund_totals
     WHERE project_id = $1 AND provider = $2 AND transaction_id = $3 ORDER BY total`,
    sale,
  );
  return totals.map(({ total, at }, index) => ({
    ...refund,
    refund_id: `up_to_${total}`,
    amount: toMajor(total - (totals[index - 1]?.total ?? 0), refund.currency),
    at: at.getTime(),
    revision: totals.length,
  }));
}
