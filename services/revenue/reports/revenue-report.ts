/** The totals, series and products of the Revenue screen, all from one moment of `credits`. */
import { Injectable } from '@nestjs/common';
import type { Revenue } from '../../../shared/api/revenue';
import { ratio, type Granularity } from '../../../shared/catalogue';
import { LIMITS } from '../../../shared/limits';
import { REVENUE_LIMITS } from '../../../shared/revenue';
import { toMajor } from '../../money/money';
import { ReportLimits } from '../../reports/report-limits';
import { Problem } from '../../http/problem';
import type { Site } from '../../sites/site';
import { countChanges } from '../subscriptions';
import { CONVERTED, IN_RANGE, IS_PAID, valuesOf } from './credit-sql';
import { scopeOf, type RevenueParams, type Scope } from './params';

type Sums = Record<'new' | 'renewal' | 'refunds', number>;
type Totals = Sums &
  Pick<Revenue['totals'], 'orders' | 'paying_customers' | 'time_to_purchase' | 'unverified'>;

const sumWhere = (condition: string): string => `coalesce(sum(amount) FILTER (WHERE ${condition}), 0)`;
const SUMS = `${sumWhere("kind = 'sale'")} AS new, ${sumWhere("kind = 'renewal'")} AS renewal,
  -${sumWhere("kind = 'refund'")} AS refunds`;

const TOTALS = `SELECT ${SUMS}, ${sumWhere('NOT verified')} AS unverified,
    count(*) FILTER (WHERE ${IS_PAID}) AS orders, count(DISTINCT customer) FILTER (WHERE ${IS_PAID}) AS paying_customers,
    percentile_cont(0.5) WITHIN GROUP (ORDER BY to_ms(at) - to_ms(first_visit_at)) / 1000 AS time_to_purchase
  FROM credits WHERE ${CONVERTED}`;
const SERIES = `SELECT width_bucket(to_ms(at), $5::bigint[]) - 1 AS bucket, ${SUMS} FROM credits WHERE ${CONVERTED} GROUP BY 1`;
const PRODUCTS = `SELECT name COLLATE "C", sum(quantity) AS quantity, count(DISTINCT order_key) AS orders, sum(item.amount) AS gross
  FROM credits, json_to_recordset(items::json) item (name text, quantity numeric, amount bigint)
  WHERE ${CONVERTED} AND items IS NOT NULL GROUP BY 1 ORDER BY gross DESC, 1 LIMIT ${REVENUE_LIMITS.products}`;
const UNCONVERTED = `SELECT currency, sum(amount) AS amount, count(*) AS payments
  FROM credits WHERE ${IN_RANGE} AND currency <> $4 GROUP BY 1 ORDER BY 1`;

const NOTHING: Sums = { new: 0, renewal: 0, refunds: 0 };

function bucketStarts({ calendar, range }: Scope, granularity: Granularity): number[] {
  const starts: number[] = [];
  for (const { from } of calendar.buckets(granularity, range)) {
    if (starts.push(from) > LIMITS.buckets)
      throw Problem.field('granularity', `gives more than ${LIMITS.buckets} buckets over this range`);
  }
  return starts;
}

@Injectable()
export class RevenueReport {
  constructor(private readonly limits: ReportLimits) {}

  of(site: Site, params: RevenueParams): Promise<Revenue> {
    const scope = scopeOf(site, params);
    const starts = bucketStarts(scope, params.granularity);
    const values = valuesOf(site, scope.range);
    const major = (minor: number): number => toMajor(minor, site.currency);
    const present = (sums: Sums): Omit<Revenue['rows'][number], 'date'> => ({
      new: major(sums.new),
      renewal: major(sums.renewal),
      gross: major(sums.new + sums.renewal),
      refunds: major(sums.refunds),
      net: major(sums.new + sums.renewal - sums.refunds),
    });

    return this.limits.read(async (tx) => {
      const totals = (await tx.query<Totals>(TOTALS, values))[0]!;
      const series = await tx.query<Sums & { bucket: number }>(SERIES, [...values, starts]);
      const products = await tx.query<Revenue['products'][number]>(PRODUCTS, values);
      const unconverted = await tx.query<Revenue['unconverted'][number]>(UNCONVERTED, values);
      const ofBucket = new Map(series.map((sums) => [sums.bucket, sums]));
      return {
        ...scope.context,
        totals: {
          ...totals,
          ...present(totals),
          average_order: major(Math.round(ratio(totals.new + totals.renewal, totals.orders))),
          unverified: major(totals.unverified),
          ...(await countChanges(tx, site.id, scope.range)),
        },
        granularity: params.granularity,
        rows: starts.map((start, bucket) => ({
          date: scope.calendar.format(start),
          ...present(ofBucket.get(bucket) ?? NOTHING),
        })),
        products: products.map((product) => ({ ...product, gross: major(product.gross) })),
        unconverted: unconverted.map((sum) => ({ ...sum, amount: toMajor(sum.amount, sum.currency) })),
      };
    });
  }
}
