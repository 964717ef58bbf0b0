/** Every figure of a run, as the Markdown of `docs/performance.md`. The public site reads some of its rows. */
import { median, megabytes, ms, sum, times, whole } from '../figures';
import type { Delays } from '../live/steady';
import { machine } from '../machine';
import { table } from './markdown';
import { SITES } from './phases/sites';
import { CARDS, QUESTION_NAMES, QUESTIONS, type Question } from '../questions';
import {
  backlogGrew,
  delaysOf,
  FOOTFALL,
  FOOTFALL_SMALL,
  p95Of,
  rateOf,
  type Loaded,
  type Results,
} from './results';
import type { Run } from './run';
import { TIMING_HEADS, timingCells } from '../timing';

function loadTable({ load: { small, large } = {} }: Results): string[] {
  const row = (label: string, parts?: Loaded['parts']): string[][] =>
    parts
      ? [
          [
            label,
            ...[sum(parts.map(({ events }) => events)), rateOf(parts, 'accepted'), rateOf(parts)].map(whole),
          ],
        ]
      : [];
  return table(
    ['Batched events', 'Events', 'Accepted, a second', 'In the reports, a second'],
    [
      ...row('Small site', small?.parts),
      ...row('Large site', large?.parts),
      ...row('Its first tenth', large?.parts.slice(0, 1)),
      ...row('Its last tenth', large?.parts.slice(-1)),
    ],
  );
}

function questionTable({ asked = {} }: Results, question: Question): string[] {
  const ours = asked[FOOTFALL]?.[question];
  const rows = Object.entries(asked).flatMap(([name, { [question]: found }]) => {
    if (!found) return [];
    const ratio = ours && found !== ours ? times(median(found.repeated) / median(ours.repeated)) : '';
    return [[name, ...timingCells(found), ratio]];
  });
  return table([QUESTIONS[question].label, ...TIMING_HEADS, "Times Footfall's median"], rows);
}

function partsTable({ asked = {} }: Results): string[] {
  const rows = (['dashboard', 'filtered'] as const).flatMap((question) =>
    Object.entries(asked).flatMap(([name, { [question]: found }]) => {
      if (!found || name === FOOTFALL_SMALL) return [];
      const medians = Object.values(found.parts).map((each) => ms(median(each.slice(1))));
      return [[question === 'filtered' ? `Mobile only: ${name}` : name, ...medians]];
    }),
  );
  return table(['Median of each query', 'Summary', 'Series', ...CARDS.map((card) => `By ${card}`)], rows);
}

function beaconTable({ beacons: { footfall, postgres } = {} }: Results): string[] {
  const rows = postgres ? [['Plain Postgres', whole(postgres.rate), 'None']] : [];
  if (footfall) {
    const backlog = `${backlogGrew(footfall) ? 'Grew' : 'Did not grow'}: at most ${whole(Math.max(...footfall.backlog!))}, gone ${ms(footfall.drainMs!)} after the last beacon`;
    rows.unshift([FOOTFALL, whole(footfall.rate), backlog]);
  }
  return table(['Single beacons', 'A second', 'Backlog'], rows);
}

function delayTable({ delay, sites = [] }: Results): string[] {
  const row = (label: string, found: Delays): string[] => [
    label,
    whole(found.rate),
    ...[median(delaysOf(found)), p95Of(found)].map(ms),
    whole(found.delays.length),
  ];
  return table(
    ['From beacon to report', 'Beacons a second', 'Median', 'p95', 'Probes'],
    [
      ...(delay ? [row('The large site', delay)] : []),
      ...sites.map((found) => row(`${whole(SITES)} small sites`, found)),
    ],
  );
}

function diskTable({ disk }: Results): string[] {
  if (!disk) return [];
  const { events, parts, queue } = disk;
  const large = Object.entries(parts)
    .filter(([, bytes]) => bytes >= 2 * events)
    .sort((a, b) => b[1] - a[1]);
  const total = sum(Object.values(parts));
  const rows: [string, number][] = [
    ...large.map(([name, bytes]): [string, number] => [`\`${name}\``, bytes]),
    ['All else', total - sum(large.map(([, bytes]) => bytes))],
    ['Together', total],
    ['Not counted: the emptied queue', queue],
  ];
  return table(
    ['Disk, with indexes', 'Bytes an event'],
    rows.map(([name, bytes]) => [name, whole(bytes / events)]),
  );
}

function memoryTable({ memory: { started, rested, peaks = {} } = {} }: Results): string[] {
  const rows = [
    ['Idle after a start', started] as const,
    ['Idle after the work', rested] as const,
    ...Object.entries(peaks).map(([phase, bytes]) => [`Peak in \`${phase}\``, bytes] as const),
  ];
  return table(
    ['Memory of Node', 'Resident'],
    rows.flatMap(([label, bytes]) => (bytes ? [[label, megabytes(bytes)]] : [])),
  );
}

export function detailTables({ results, state, options }: Run): string[] {
  const sent = state.histories.large?.sent;
  const site = sent
    ? ` The large site has ${whole(sent.events)} events, ${whole(sent.payments)} payments and ${whole(sent.visitors)} visitors.`
    : '';
  const others = Object.entries({ ...results.others, ...results.screens });
  return [
    `${machine(options.redis)}.${site}`,
    ...loadTable(results),
    ...QUESTION_NAMES.flatMap((question) => questionTable(results, question)),
    ...partsTable(results),
    ...table(['Answers', "Against Footfall's"], Object.entries(results.agreement ?? {})),
    ...table(
      ['Footfall alone', ...TIMING_HEADS],
      others.map(([label, timing]) => [label, ...timingCells(timing)]),
    ),
    ...beaconTable(results),
    ...delayTable(results),
    ...diskTable(results),
    ...memoryTable(results),
  ];
}
