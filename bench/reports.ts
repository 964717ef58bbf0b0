/** Times the reports that the dashboard asks for. The server keeps no cache of answers. */
import type { BenchSite } from './site';

const REPEATS = 20;
const MOBILE = JSON.stringify([{ dimension: 'device', operator: 'is', values: ['mobile'] }]);
const PRICING = JSON.stringify([{ dimension: 'page', operator: 'is', values: ['/pricing'] }]);

const REPORTS: [label: string, route: string, params: Record<string, string>][] = [
  ['Summary', 'stats/summary', {}],
  ['Series by day', 'stats/timeseries', { granularity: 'daily' }],
  ['Series by month', 'stats/timeseries', { granularity: 'monthly' }],
  ['Top pages', 'stats/breakdown', { dimension: 'page' }],
  ['Top referrers', 'stats/breakdown', { dimension: 'referrer' }],
  ['Top countries', 'stats/breakdown', { dimension: 'country' }],
  ['Top browsers', 'stats/breakdown', { dimension: 'browser' }],
  ['A page of events', 'events', {}],
  ['Summary, mobile only', 'stats/summary', { filters: MOBILE }],
  ['Series by day, mobile only', 'stats/timeseries', { granularity: 'daily', filters: MOBILE }],
  ['Top pages, mobile only', 'stats/breakdown', { dimension: 'page', filters: MOBILE }],
  ['Top referrers, saw /pricing', 'stats/breakdown', { dimension: 'referrer', filters: PRICING }],
];

export async function* timeReports(
  site: BenchSite,
  range: Record<string, string>,
): AsyncGenerator<{ label: string; first: number; repeated: number[] }> {
  for (const [label, route, params] of REPORTS) {
    const times: number[] = [];
    while (times.length <= REPEATS) {
      const start = performance.now();
      await site.get(route, { ...range, ...params });
      times.push(performance.now() - start);
    }
    yield { label, first: times[0]!, repeated: times.slice(1) };
  }
}
