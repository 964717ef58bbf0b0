import { Injectable } from '@nestjs/common';
import { isPropertyDimension, type Totals } from '../../../shared/catalogue';
import type { Span } from '../../time/span';
import type { Engine, Query, Ranked, Ranking } from '../query';
import { ReportLimits } from '../report-limits';
import { RollupCache } from './rollup-cache';
import { RollupReader } from './rollup-reader';

/** Reads in a snapshot, since the rollup job may replace a bucket between two reads. */
@Injectable()
export class RollupEngine implements Engine {
  constructor(
    private readonly limits: ReportLimits,
    private readonly cache: RollupCache,
  ) {}

  canAnswer({ filters, chosenGoals }: Query, ranking?: Ranking): boolean {
    return filters.length === 0 && !chosenGoals && !(ranking && isPropertyDimension(ranking.dimension));
  }

  totals(query: Query, spans: Span[]): Promise<Totals[]> {
    return this.limits.read((tx) => new RollupReader(tx, query, this.cache).totals(spans));
  }

  rank(query: Query, ranking: Ranking): Promise<Ranked> {
    const { dimension } = ranking;
    if (isPropertyDimension(dimension)) throw new Error('Rollups hold no properties');
    return this.limits.read((tx) => new RollupReader(tx, query, this.cache).rank({ ...ranking, dimension }));
  }
}
