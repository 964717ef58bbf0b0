import { InvalidArgumentError, type Command } from 'commander';
import type { NewReplay, Replay } from '../../shared/api/replays';
import { counted } from '../../shared/format';
import { loadSettings } from '../config/settings';
import { connected } from '../database/connected';
import type { Database } from '../database/database';
import { ReplayDriver } from '../replay/replay-driver';
import { parseDate } from '../time/instant';
import { EXIT } from './exit-codes';
import { interruption } from './interruption';
import { siteNamed } from './named-site';
import { withProgressBar } from './progress-bar';
import { withDatabase } from './with-database';

interface Options {
  all?: boolean;
  from?: string;
  to?: string;
  enrich?: boolean;
}

function readDay(typed: string): string {
  if (parseDate(typed.trim()) === null) throw new InvalidArgumentError('Give a date such as 2026-06-10.');
  return typed.trim();
}

/** The public ids of the site that was named, or of all. */
async function chosenSites(database: Database, typed: string | undefined): Promise<string[]> {
  if (typed !== undefined) return [(await siteNamed(database, typed)).publicId];
  const all = await database.query<{ id: string }>(
    'SELECT public_id AS id FROM projects ORDER BY created_at',
  );
  return all.map(({ id }) => id);
}

function print({ kind, site, enrich, outcome }: Replay): void {
  const { days, events, checked, skipped, differing, differences } = outcome;
  const name = `${site.name} (${site.id})`;
  if (kind !== 'verify') {
    const enriched = enrich ? ` Enriching again changed ${counted(events, 'event')}.` : '';
    return console.log(`${name}: rebuilt ${counted(days, 'day')}.${enriched}`);
  }
  for (const { table, grain, start, detail } of differences)
    console.log(`${table} ${grain} ${start}: ${detail}`);
  if (differing > differences.length) console.log(`And ${differing - differences.length} more.`);
  const waiting = skipped > 0 ? ` ${counted(skipped, 'bucket')} could not be compared yet.` : '';
  const verdict =
    differing === 0
      ? 'All agree with the log.'
      : `Found ${counted(differing, 'difference')}. To mend that, run: footfall replay ${site.id}`;
  console.log(`${name}: compared ${counted(checked, 'bucket')}.${waiting} ${verdict}`);
}

async function run(
  kind: NewReplay['kind'],
  typed: string | undefined,
  options: Options,
  command: Command,
): Promise<void> {
  const { all = false, from, to, enrich = false } = options;
  if (all === (typed !== undefined)) command.error('error: name one site, or give --all');
  if (from && to && to < from) command.error('error: --to must not be before --from');
  const signal = interruption();

  async function replayEach(database: Database): Promise<void> {
    const driver = new ReplayDriver(database, loadSettings().geoDatabase, signal);
    const ids = await chosenSites(database, typed);
    if (ids.length === 0) console.log('There are no sites.');
    for (const id of ids) {
      const job = await driver.start(id, { kind, from, to, enrich });
      if (!job.isNew) console.log('This is under way already, and goes on from where it is.');
      const replay = await withProgressBar(job.site.domain, (progress) =>
        driver.finish(job, (share) => progress(share, 1)),
      );
      print(replay);
      if (replay.outcome.differing > 0) process.exitCode = EXIT.faultsFound;
    }
  }
  await withDatabase((url) => connected(url, replayEach));
}

export function addReplayCommands(program: Command): void {
  const overRange = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('[site]', "the site's id or domain")
      .option('--all', 'every site, one after the other')
      .option('--from <date>', "the first day, in the site's zone (default: the first there is)", readDay)
      .option('--to <date>', 'the last day (default: the last there is)', readDay);

  overRange('replay', "rebuild a site's visits, credit, rollups and Parquet files from its log")
    .option('--enrich', 'first work out source, device and place again')
    .action((site: string | undefined, options: Options, command: Command) =>
      run('rebuild', site, options, command),
    );
  overRange('verify', "compare a site's rollups with its log, and name each bucket that differs").action(
    (site: string | undefined, options: Options, command: Command) => run('verify', site, options, command),
  );
}
