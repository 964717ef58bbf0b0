/** The folders of `services/` import each other one way. `import type` does not count, since it loads nothing. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const SERVICES = join(__dirname, '..');

/** The imports that run against the order, by the folder that imports. Remove from this list, and do not add. */
const UPSTREAM: Record<string, string[]> = {
  // A changed goal asks for new rollups, which match goals.
  goals: ['rollup'],
  // A write applies the site's rules under its lock.
  log: ['mend'],
  // One pass derives credit and steps replays, under one lock.
  rollup: ['revenue', 'replay'],
  // A changed rule asks for a replay, which applies the rules.
  replay: ['mend'],
  // These hold the pure parts of a sale, and also its reports and settings.
  ingest: ['revenue'],
  // The worker joins the pure steps to the stages after them.
  enrich: ['removal', 'revenue', 'rollup'],
};

type Graph = Map<string, Set<string>>;

const folderOf = (path: string) => relative(SERVICES, path).split(sep)[0]!;

function importsByFolder(): Graph {
  const graph: Graph = new Map();
  for (const name of readdirSync(SERVICES, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.ts') || name.endsWith('.test.ts')) continue;
    const file = join(SERVICES, name);
    const from = folderOf(file);
    const targets = graph.get(from) ?? new Set();
    graph.set(from, targets);
    const found = readFileSync(file, 'utf8').matchAll(
      /^(?:import|export) (?!type )[^;]*? from '(\.[^']*)';/gm,
    );
    for (const [, path] of found) {
      const to = folderOf(join(dirname(file), path!));
      if (to !== from && to !== '..') targets.add(to);
    }
  }
  return graph;
}

/** For each folder that leads back to itself, the shortest such way. */
function cyclesIn(graph: Graph): string[] {
  return [...graph.keys()].flatMap((start) => {
    const ways = new Map([[start, start]]);
    for (const [folder, way] of ways) {
      for (const next of graph.get(folder) ?? []) {
        if (next === start) return `${way} → ${start}`;
        if (!ways.has(next)) ways.set(next, `${way} → ${next}`);
      }
    }
    return [];
  });
}

test('no folder imports its way back to itself, but by the listed imports', () => {
  const graph = importsByFolder();
  const gone = Object.entries(UPSTREAM).flatMap(([from, targets]) =>
    targets.filter((to) => !graph.get(from)?.delete(to)).map((to) => `${from} → ${to}`),
  );
  expect({ cycles: cyclesIn(graph), listedButGone: gone }).toEqual({ cycles: [], listedButGone: [] });
});

test('a new import that closes a cycle is named', () => {
  const graph = importsByFolder();
  graph.get('time')!.add('reports');
  expect(cyclesIn(graph)).toContain('time → reports → time');
});
