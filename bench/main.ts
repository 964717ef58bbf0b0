/** `npm run bench`. `docs/performance.md` gives the method. */
import { Command } from 'commander';
import { benchBackfill } from './backfill';
import { count } from './figures';
import { benchFlood } from './flood';
import { benchHeavy } from './heavy';
import { benchImport } from './import';
import { machine } from './machine';
import { benchTargets, PHASE_NAMES, phaseList } from './targets/phases';
import type { RunOptions } from './targets/run';

interface Options extends RunOptions {
  flood?: boolean;
  heavy?: boolean;
  backfill?: number | true;
  import?: number | true;
}

async function bench({ backfill, flood, heavy, import: imported, ...options }: Options): Promise<void> {
  const { redis = '' } = options;
  console.log(machine(redis));
  if (heavy) return benchHeavy(redis);
  if (flood) return benchFlood(redis);
  if (backfill) return benchBackfill(backfill === true ? 100_000 : backfill, redis);
  if (imported) return benchImport(imported === true ? 200_000 : imported, redis);
  return benchTargets(options);
}

new Command('npm run bench --')
  .option(
    '--events <count>',
    'about how many events the large site has; the other has a tenth',
    count,
    10_000_000,
  )
  .option('--pings', 'also send an engagement ping for page views, as the tracker does')
  .option('--redis <url>', 'keep the queues in this Redis')
  .option('--only <phases>', `run only some of ${PHASE_NAMES.join(',')}`, phaseList)
  .option('--keep <folder>', 'keep the data and the figures here, and use what is there already')
  .option('--brief', 'cut live phases and repeats to a fifth, to try the benchmark itself')
  .option('--backfill [count]', 'instead, import this many payments from Stripe (default: 100000)', count)
  .option('--flood', "instead, measure one site's delay while another floods the server")
  .option('--heavy', "instead, time ingest's answers while heavy reports run")
  .option('--import [count]', 'instead, import this many events from Umami (default: 200000)', count)
  .action(bench)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error);
    process.exitCode = 1;
  });
