import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { addBatches } from './add-batches';
import { Backlog } from './backlog';
import { siteJobs } from './enrich-jobs';
import { unpackItems } from './packed-items';
import { FEW_ITEMS, LONGEST_JOB_ID, ownJobId, partsOf, sharedJob, SITES_A_JOB } from './shared-jobs';

const partOf = (count: number) => {
  const site = randomUUID();
  const items: any[] = Array.from({ length: count }, (_, at) => ({ type: 'event', at, visitor_id: site }));
  return { site, items };
};

test('each site gets its own items back, and counts one job, however the jobs are shared', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: FEW_ITEMS + 2 }), { maxLength: 130, size: 'max' });
  await fc.assert(
    fc.asyncProperty(sizes, async (counts) => {
      const jobs: any[] = [];
      const queues: any = {
        enrich: { add: (_, data, opts) => jobs.push({ data, opts }), addBulk: (all) => jobs.push(...all) },
        unfinishedIn: () => jobs.map(({ opts }) => ({ queue: 'enrich', id: opts.jobId })),
      };
      const sent = counts.map(partOf);
      await addBatches(queues, 'enrich', sent);

      const large = counts.filter((count) => count > FEW_ITEMS).length;
      expect((await Backlog.read(queues)).total).toBe(
        large + Math.ceil((counts.length - large) / SITES_A_JOB),
      );
      const taken = jobs.flatMap(({ data }) =>
        data.shares ? partsOf(data) : { site: data.site, items: unpackItems(data) },
      );
      const bySite = (parts) => Object.fromEntries(parts.map(({ site, items }) => [site, items]));
      expect(bySite(taken)).toEqual(bySite(sent));
      for (const { site } of sent) expect(await siteJobs(queues, site)).toHaveLength(1);
      expect(await siteJobs(queues, randomUUID())).toEqual([]);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('a part keeps its name when it is split off, and the longest id fits a path', async () => {
  const parts = Array.from({ length: SITES_A_JOB }, () => partOf(FEW_ITEMS));
  const [{ id }, { site }] = [sharedJob(parts), parts[7]];
  const own = ownJobId(id, site, FEW_ITEMS);
  for (const ids of [[id], [id, own], [own]])
    expect(await siteJobs({ unfinishedIn: () => ids.map((id) => ({ id })) } as any, site)).toEqual([own]);
  expect(id.length).toBeLessThanOrEqual(LONGEST_JOB_ID);
});
