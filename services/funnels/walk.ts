/** Reads a funnel's marked facts from DuckDB, and walks each visitor's trail. In SQL, each step would cost a sort. */
import { setImmediate as breathe } from 'node:timers/promises';
import { allOf } from '../reports/scan/conditions';
import type { Facts } from '../reports/scan/facts';
import { Picks } from '../reports/scan/picks';
import type { Scan, Statement } from '../reports/scan/scan';
import { markedFacts, type FunnelQuery } from './marks';
import { MARKS, Trail } from './trail';
import { GROUP_SIZE, VisitorRows } from './visitor-rows';

const [TIME, AMOUNT] = [0, 1];

export interface Walk {
  /** For the rows held at once. With more, the visitors are read in halves. */
  mostBytes: number;
  /** Whether `take` reads `trail.visit`. */
  needsVisit?: boolean;
  /** Leaves out those who have neither a second step nor money. They are most, and all that they can do is enter. */
  skipsIdle?: boolean;
  /** Hears of each visitor who entered. `revenue` is theirs since then, in minor units. */
  take: (visitor: number, trail: Trail, revenue: number) => void;
}

function earnedSince(money: VisitorRows, visitor: number, since: number): number {
  let revenue = 0;
  for (let row = money.startOf(visitor); row < money.endOf(visitor); row++)
    if (money.cell(row, TIME) >= since) revenue += money.cell(row, AMOUNT);
  return revenue;
}

const IS_ACTIVE = "get_bit(getvariable('active')::BIT, visitor) = 1";

/** Sets the variable behind `IS_ACTIVE`. Filters bear only on a funnel's first step. */
function noteActive(query: FunnelQuery, facts: Facts): Statement {
  const second: FunnelQuery = {
    ...query,
    steps: [query.steps[1]!],
    filters: [],
    order: 'loose',
    split: undefined,
  };
  const picks = new Picks(second, facts);
  return picks.statement(`SET VARIABLE active = (SELECT bitstring_agg(visitor, 0, ${facts.lastVisitor}) FROM (
    SELECT visitor FROM ${markedFacts(second, picks)} UNION ALL SELECT visitor FROM ${facts.money(query.range)}))`);
}

export async function walkFunnel(
  scan: Scan,
  query: FunnelQuery,
  { mostBytes, needsVisit, skipsIdle, take }: Walk,
): Promise<void> {
  const { facts, signal } = scan;
  const columns = [
    'time',
    `rank * ${MARKS} + marks`,
    ...(needsVisit || query.window === 'visit' ? ['visit'] : []),
  ];

  const held: VisitorRows[] = [];
  if (skipsIdle) await scan.rows(noteActive(query, facts));

  /** The rows of every `stride`th visitor from `first` on, unless they are too many. */
  async function read(
    first: number,
    stride: number,
    wanted: string[],
    rowsOf: (picks: Picks) => string,
  ): Promise<VisitorRows | undefined> {
    const picks = new Picks(query, facts);
    const statement: Statement = picks.statement(`
      SELECT ${['visitor', ...wanted].map((column) => `(${column})::DOUBLE`).join()} FROM ${rowsOf(picks)}
      WHERE ${allOf([...(skipsIdle ? [IS_ACTIVE] : []), ...(stride > 1 ? [`visitor % ${stride} = ${first}`] : [])])}`);
    const rows = new VisitorRows(facts.lastVisitor, wanted.length);
    held.push(rows);
    const canHalve = first + stride <= facts.lastVisitor;
    for await (const chunk of scan.numbers(statement)) {
      rows.add(chunk);
      if (rows.bytes > mostBytes && canHalve) return undefined;
    }
    return rows;
  }

  async function walkShare(first: number, stride: number): Promise<boolean> {
    const marked = await read(first, stride, columns, (picks) =>
      markedFacts({ ...query, split: undefined }, picks),
    );
    const earnings = ({ conditions }: Picks): string =>
      `(FROM ${facts.money(query.range)} WHERE visitor IS NOT NULL AND ${conditions.inCurrency()})`;
    const money = marked && (await read(first, stride, ['time', 'amount'], earnings));
    if (!marked || !money) return false;

    const trail = new Trail(marked, query);
    const walkGroup = (group: number): void => {
      marked.open(group);
      money.open(group);
      for (let visitor = group * GROUP_SIZE; visitor < (group + 1) * GROUP_SIZE; visitor++) {
        trail.walk(visitor);
        if (trail.depth > 0) take(visitor, trail, earnedSince(money, visitor, trail.enteredAt));
      }
    };
    for (let group = 0; group * GROUP_SIZE <= facts.lastVisitor; group++) {
      if (!marked.has(group)) continue;
      walkGroup(group);
      await breathe();
      signal.throwIfAborted();
    }
    return true;
  }

  const shares = [{ first: 0, stride: 1 }];
  for (const { first, stride } of shares) {
    const isDone = await walkShare(first, stride).finally(() =>
      held.splice(0).forEach((rows) => rows.release()),
    );
    if (isDone) continue;
    shares.push({ first, stride: 2 * stride }, { first: first + stride, stride: 2 * stride });
  }
}
