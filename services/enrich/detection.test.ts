import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isBot } from './steps/bot';
import { readClient } from './steps/client';

const DATA = join(__dirname, '../../../shared/data');
const withData = existsSync(DATA) ? test : test.skip;
const DEVICES = { desktop: 'desktop', tablet: 'tablet', smartphone: 'mobile', phablet: 'mobile' };

/** The rules were written against the odd lines. `DETECTION_LINES=even` scores the held-out ones. */
const half = process.env.DETECTION_LINES;
const read = (name: string) =>
  readFileSync(join(DATA, name), 'utf8')
    .trim()
    .split('\n')
    .filter((_, index) => index % 2 === (half === 'even' ? 1 : 0))
    .map((line) => JSON.parse(line));

withData('public user agents are told apart (skipped without ../shared/data)', () => {
  const people = read('user-agents.jsonl');
  const bots = read('bots.jsonl');
  const counted = people.filter(({ ua }) => !isBot(ua));
  const right = counted.filter(({ ua, device }) => readClient(ua, null).device === DEVICES[device]);
  const dropped = bots.filter(({ ua }) => isBot(ua));
  if (half) {
    process.stdout.write(
      `people counted ${counted.length}/${people.length}, device right ${right.length}/${people.length}, bots dropped ${dropped.length}/${bots.length}\n`,
    );
  }

  expect(counted.length / people.length).toBeGreaterThanOrEqual(0.995);
  expect(right.length / people.length).toBeGreaterThanOrEqual(0.93);
  expect(dropped.length / bots.length).toBeGreaterThanOrEqual(0.97);
});
