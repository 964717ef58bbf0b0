/** The steps that make visits, credit and rollups follow the log. */
import { Stale } from '../log/stale-marks';
import { PAGEVIEW } from '../log/tables';
import { deriveFacts, outdate } from '../rollup/derive';
import { newestStaleQuarter } from '../rollup/stale-quarters';
import { DAY } from '../time/span';
import { rewriteEvents } from './rewrite-events';
import { daysWithData, nextOrders, nextVisitors, visitorsIn, type OrderPosition } from './slices';
import { addDays, outdateLater, type Reached, type Step } from './step';

const DAYS_A_STEP = 10;

async function rederive(step: Step, stale: Stale): Promise<void> {
  const { tx, site } = step;
  await deriveFacts(tx, site.id, stale);
  outdateLater(step, stale.quarters);
}

export async function mendVisits(step: Step<number>): Promise<Reached> {
  const slice = await nextVisitors(step);
  const stale = new Stale();
  await rewriteEvents(step, slice, stale);
  await rederive(step, stale);
  return slice.reached;
}

export async function rebuildVisits(step: Step<number>): Promise<Reached> {
  const slice = await nextVisitors(step);
  const stale = new Stale();
  if (step.request.enrich) await rewriteEvents(step, slice, stale);
  for (const visitor of await visitorsIn(step, slice)) stale.addVisitor(visitor, 0, 0);
  // Deriving only ever raises these, which would leave a value that is too high.
  await step.tx.query(
    `DELETE FROM page_engagement WHERE project_id = $1
       AND pageview_id = ANY (ARRAY(SELECT event_id FROM events WHERE ${slice.events} AND name = '${PAGEVIEW}'))`,
    [step.site.id],
  );
  await rederive(step, stale);
  return slice.reached;
}

export async function rebuildCredit(step: Step<OrderPosition>): Promise<Reached> {
  const { orders, reached } = await nextOrders(step);
  const stale = new Stale();
  for (const order of orders) stale.orders.add(order);
  await rederive(step, stale);
  return reached;
}

/** Hands the newest days to the rollup job, and the next only when it has built those. */
export async function rebuildRollups(step: Step<{ total: number }>): Promise<Reached> {
  const { tx, site } = step;
  if (!step.position && step.kind === 'rebuild') addDays(step, await daysWithData(step));
  const { total } = (step.position ??= { total: step.days.length });
  const reached = 1 - step.days.length / (total || 1);
  if ((await newestStaleQuarter(tx, site.id)) !== null) return reached;
  if (step.days.length === 0) return 'end';

  const stale = new Stale();
  for (const day of step.days.splice(-DAYS_A_STEP)) {
    stale.addInstants(day * DAY, (day + 1) * DAY - 1);
    step.outcome.days++;
  }
  await outdate(tx, site.id, stale.quarters);
  return reached;
}
