/** Finds the funnels that a site's `funnel_step` events spell out, by their `funnel`, `step` and `step_name`. */
import type { FunnelSuggestion } from '../../shared/api/funnels';
import type { Dimension, Filter } from '../../shared/catalogue';
import { FUNNEL_LIMITS } from '../../shared/funnels';
import type { Query } from '../reports/query';
import { Conditions } from '../reports/scan/conditions';
import type { Facts } from '../reports/scan/facts';
import type { Statement } from '../reports/scan/scan';

const FUNNEL_STEP = 'funnel_step';

export interface Found {
  funnel: string | null;
  visitors: number;
  steps: { step: string | null; label: string | null }[];
}

/** Steps go by their number. Those without one are told apart by name, and the most visited come first. */
export function foundFunnels(query: Query, facts: Facts): Statement {
  const conditions = new Conditions(query);
  const sql = `
    WITH sent AS MATERIALIZED (
      SELECT visitor, time, ${conditions.valueOf('property:funnel')} AS funnel,
        ${conditions.valueOf('property:step')} AS step, ${conditions.valueOf('property:step_name')} AS label
      FROM ${facts.events(query.range)} WHERE name = '${FUNNEL_STEP}'
    ),
    steps AS (
      SELECT funnel, step, arg_max(label, time) AS label, count(DISTINCT visitor) AS visitors, min(time) AS first
      FROM sent WHERE coalesce(step, label) IS NOT NULL GROUP BY funnel, step, CASE WHEN step IS NULL THEN sent.label END
    )
    SELECT funnel, max(visitors)::DOUBLE AS visitors,
      list({step: step, label: label} ORDER BY try_cast(step AS DOUBLE) NULLS LAST, visitors DESC, first, step, label)
        [:${FUNNEL_LIMITS.mostSteps}] AS steps
    FROM steps GROUP BY funnel HAVING count(*) >= ${FUNNEL_LIMITS.fewestSteps}
    ORDER BY 2 DESC, funnel LIMIT ${FUNNEL_LIMITS.suggestions}`;
  return { sql, values: conditions.values };
}

const is = (dimension: Dimension, value: string): Filter => ({ dimension, operator: 'is', values: [value] });
const asName = (text: string): string => text.trim().slice(0, FUNNEL_LIMITS.nameLength).toWellFormed();

export const suggestionOf = ({ funnel, visitors, steps }: Found): FunnelSuggestion => ({
  name: asName(funnel ?? '') || 'Funnel',
  visitors,
  steps: steps.map(({ step, label }) => ({
    name: asName(label ?? `Step ${step}`),
    payment: false,
    filters: [
      is('event_name', FUNNEL_STEP),
      ...(funnel === null ? [] : [is('property:funnel', funnel)]),
      step === null ? is('property:step_name', label!) : is('property:step', step),
    ],
  })),
});
