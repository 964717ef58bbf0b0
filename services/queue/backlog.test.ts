import fc from 'fast-check';
import { Backlog, LIVE_SHARE } from './backlog';
import { newJobId, readJobId } from './enrich-jobs';

/** Offers jobs of these sizes, and tells where each went. */
const offer = (backlog: Backlog, site: string, sizes: number[], limit: number) =>
  sizes.map((size) => {
    const place = backlog.placeFor(site, limit);
    if (place) backlog.add(site, size, place.lane);
    return { size, place };
  });

test('whatever one site sends, it keeps to its share, and another gets in ahead of it', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 1000 }), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 200 }), (flood, limit) => {
      const backlog = new Backlog();
      const offered = offer(backlog, 'loud', flood, limit);
      const live = offered.filter(({ place }) => place?.lane === 'enrich');
      expect(backlog.total).toBe(Math.min(flood.length, limit));
      expect(live.length).toBeLessThanOrEqual(40);
      expect(live.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(LIVE_SHARE + 1000);
      expect(backlog.placeFor('quiet', limit)).toEqual({ lane: 'enrich' });
    }),
    { seed: 1 },
  );
});

test('a full queue takes a small share from each site, until it holds twice the limit', () => {
  const backlog = new Backlog();
  const taken = (site: string) =>
    offer(backlog, site, Array(400).fill(1), 300).filter(({ place }) => place).length;
  expect(Array.from({ length: 17 }, (_, site) => taken(`${site}`))).toEqual([300, ...Array(15).fill(20), 0]);
});

test.each([
  [50, 20],
  [10_000, 100],
])('once a flood has filled a queue of %d, another site may still have %d jobs', (limit, share) => {
  const backlog = new Backlog();
  offer(backlog, 'loud', Array(limit).fill(1000), limit);
  expect(offer(backlog, 'quiet', Array(limit).fill(1), limit).filter(({ place }) => place)).toHaveLength(
    share,
  );
});

test('the id of a job from an earlier release still names its site', () => {
  expect([newJobId('site', 250), 'site_0b1c'].map(readJobId)).toEqual([
    { site: 'site', items: 250 },
    { site: 'site', items: 1 },
  ]);
});
