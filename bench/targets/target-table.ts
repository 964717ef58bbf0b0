/** Each target, with the measured figure and whether that meets it. */
import { ESTIMATES } from '../baselines/clickhouse';
import { median, megabytes, ms, sum, times, whole } from '../figures';
import type { Delays } from '../live/steady';
import { table } from './markdown';
import { QUESTIONS, type Question } from '../questions';
import { backlogGrew, FOOTFALL, FOOTFALL_SMALL, p95Of, rateOf, type Results } from './results';

/** How far two measurements may lie apart and still count as the same. */
const SAME_RATE = 0.9;
const SAME_DELAY = 1.25;
/** Below this share of the beacons that were due, a delay was measured under less load than the target names. */
const FULL_LOAD = 0.98;

type Finding = [figure: string, isMet: boolean];
/** Its `judge` finds nothing where a figure is missing. */
type Target = [subject: string, target: string, judge: (results: Results) => Finding | undefined];

function medianOf({ asked }: Results, engine: string, question: Question): number | undefined {
  const found = asked?.[engine]?.[question];
  return found && median(found.repeated);
}

const faster = (question: Question, engine: string, factor: number, name: string): Target => [
  QUESTIONS[question].label,
  `${factor > 1 ? `${factor}× faster` : 'Faster'} than ${name}`,
  (results) => {
    const [ours, theirs] = [FOOTFALL, engine].map((each) => medianOf(results, each, question));
    if (!ours || !theirs) return undefined;
    return [`${times(theirs / ours)}: ${ms(ours)} against ${ms(theirs)}`, theirs / ours >= factor];
  },
];

function delayWithin(limitMs: number, delays: Delays): Finding {
  const isFull = delays.rate >= FULL_LOAD * delays.asked;
  const figure = `${ms(p95Of(delays))}${isFull ? '' : `, at only ${whole(delays.rate)} a second`}`;
  return [figure, isFull && Number.isFinite(p95Of(delays)) && p95Of(delays) <= limitMs];
}

const smallSites = (rate: number): Target => [
  `1,000 small sites, ${whole(rate)} events a second in all, p95`,
  'The same delay as one large site',
  ({ delay, sites }) => {
    const found = sites?.find(({ asked }) => asked === rate);
    if (!delay || !found) return undefined;
    const [figure, isMet] = delayWithin(SAME_DELAY * p95Of(delay), found);
    return [`${figure} against ${ms(p95Of(delay))}`, isMet];
  },
];

const memoryWithin = (limitMb: number, bytes?: number | null): Finding | undefined =>
  bytes ? [megabytes(bytes), bytes <= limitMb * 1e6] : undefined;

const TARGETS: Target[] = [
  faster('dashboard', 'Plain Postgres', 100, 'plain Postgres'),
  faster('dashboard', 'DuckDB', 10, 'DuckDB'),
  faster('dashboard', 'ClickHouse, exact', 10, 'exact ClickHouse'),
  faster('dashboard', ESTIMATES, 1, "ClickHouse's estimates"),
  faster('filtered', 'Plain Postgres', 20, 'plain Postgres'),
  faster('funnel', 'Plain Postgres', 10, 'plain Postgres'),
  [
    'Dashboard, the large site against the small one',
    'At most 3× the time',
    (results) => {
      const [large, small] = [FOOTFALL, FOOTFALL_SMALL].map((each) => medianOf(results, each, 'dashboard'));
      if (!large || !small) return undefined;
      return [`${times(large / small)}: ${ms(large)} against ${ms(small)}`, large / small <= 3];
    },
  ],
  [
    'Single beacons, 64 connections',
    "3× plain Postgres's rate, with no growing backlog",
    ({ beacons: { footfall, postgres } = {} }) => {
      if (!footfall || !postgres) return undefined;
      const [ratio, grew] = [footfall.rate / postgres.rate, backlogGrew(footfall)];
      const rates = `${whole(footfall.rate)} against ${whole(postgres.rate)} a second`;
      return [
        `${times(ratio)}: ${rates}; the backlog ${grew ? 'grew' : 'did not grow'}`,
        ratio >= 3 && !grew,
      ];
    },
  ],
  [
    'Batched events, through to the reports',
    '20,000 a second',
    ({ load: { large } = {} }) =>
      large && [`${whole(rateOf(large.parts))} a second`, rateOf(large.parts) >= 20_000],
  ],
  [
    'Batched events, the last tenth against the first',
    'No slower',
    ({ load: { large } = {} }) => {
      if (!large) return undefined;
      const [first, last] = [rateOf(large.parts.slice(0, 1)), rateOf(large.parts.slice(-1))];
      return [`${whole(last)} against ${whole(first)} a second`, last >= SAME_RATE * first];
    },
  ],
  [
    'From beacon to report, at 1,000 events a second, p95',
    '2 s',
    ({ delay }) => delay && delayWithin(2000, delay),
  ],
  [
    'Disk',
    '500 bytes an event',
    ({ disk }) => {
      if (!disk) return undefined;
      const bytes = sum(Object.values(disk.parts)) / disk.events;
      return [`${whole(bytes)} bytes`, bytes <= 500];
    },
  ],
  ['Memory, idle after a start', '300 MB', ({ memory }) => memoryWithin(300, memory?.started)],
  ['Memory, idle after the work', '300 MB', ({ memory }) => memoryWithin(300, memory?.rested)],
  [
    'Memory at peak',
    '1 GB',
    ({ memory }) => memoryWithin(1000, Math.max(0, ...Object.values(memory?.peaks ?? {}))),
  ],
  smallSites(100),
  smallSites(1000),
  [
    'A second `npm start`, until ready',
    '5 s',
    ({ startMs }) => (startMs?.length ? [ms(median(startMs)), median(startMs) <= 5000] : undefined),
  ],
];

export function targetTable(results: Results): string {
  const rows = TARGETS.map(([subject, target, judge]) => {
    const found = judge(results);
    return [subject, target, ...(found ? [found[0], found[1] ? 'Met' : 'Missed'] : ['', 'Not measured'])];
  });
  return table(['', 'Target', 'Measured', 'Result'], rows).join();
}
