/** Lists the visitors who reached a step of a funnel, or dropped out at it. */
import type { Scan } from '../reports/scan/scan';
import type { FunnelQuery } from './marks';
import type { VisitorParams } from './schemas';
import { Split } from './split';
import { walkFunnel } from './walk';

export interface Entrant {
  visitor: number;
  /** The start of the visit in which their best attempt began. */
  visit: number | null;
  depth: number;
  /** Of their last step. */
  at: number;
  revenue: number;
}

const latestFirst = (a: Entrant, b: Entrant): number => b.at - a.at || a.visitor - b.visitor;

export async function entrants(
  scan: Scan,
  query: FunnelQuery,
  mostBytes: number,
  { step, outcome, value, limit, offset }: VisitorParams,
): Promise<{ rows: Entrant[]; total: number }> {
  const indexes = query.split && (await (await Split.by(query.split, scan, query)).indexes([value ?? null]));
  const end = offset + limit;
  let [rows, total] = [[] as Entrant[], 0];
  await walkFunnel(scan, query, {
    mostBytes,
    needsVisit: true,
    take(visitor, { depth, times, visit }, revenue) {
      if (depth < step || (outcome === 'dropped' && depth > step) || indexes?.[visitor] === -1) return;
      total++;
      rows.push({
        visitor,
        visit: Number.isNaN(visit) ? null : visit,
        depth,
        at: times[depth - 1]!,
        revenue,
      });
      if (rows.length > 2 * end) rows = rows.sort(latestFirst).slice(0, end);
    },
  });
  return { rows: rows.sort(latestFirst).slice(offset, end), total };
}
