/** Times the reports that the dashboard asks for. The server keeps no cache of answers. */
import type { BenchSite } from './site';

const REPEATS = 20;
const MOBILE = JSON.stringify([{ dimension: 'device', operator: 'is', values: ['mobile'] }]);
const PRICING = JSON.stringify([{ dimension: 'page', operator: 'is', values: ['/pricing'] }]);

const REPORTS: [label: string, report: string, params: Record<string, string>][] = [
  ['Summary', 'summary', {}],
  ['Series by day', 'timeseries', { granularity: 'daily' }],
  ['Series by month', 'timeseries', { granularity: 'monthly' }],
  ['Top pages', 'breakdown', { dimension: 'page' }],
  ['Top referrers', 'breakdown', { dimension: 'referrer' }],
  ['Top countries', 'breakdown', { dimension: 'country' }],
  ['Top browsers', 'breakdown', { dimension: 'browser' }],
  ['Summary, mobile only', 'summary', { filters: MOBILE }],
  ['Series by day, mobile only', 'timeseries', { granularity: 'daily', filters: MOBILE }],
  ['Top pages, mobile only', 'breakdown', { dimension: 'page', filters: MOBILE }],
  ['Top referrers, saw /pricing', 'breakdown', { dimension: 'referrer', filters: PRICING }],
];

export async function* timeReports(
  site: BenchSite,
  range: Record<string, string>,
): AsyncGenerator<{ label: string; first: number; repeated: number[] }> {
  for (const [label, report, params] of REPORTS) {
    const times: number[] = [];
    while (times.length <= REPEATS) {
      const start = performance.now();
      await site.stats(report, { ...range, ...params });
      times.push(performance.now() - start);
    }
    yield { label, first: times[0]!, repeated: times.slice(1) };
  }
}
