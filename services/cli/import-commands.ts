import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Argument, Option, type Command } from 'commander';
import { newImportSchema, type Import, type ImportPreview, type NewImport } from '../../shared/api/imports';
import { METRICS, type Metric } from '../../shared/catalogue';
import { DATE_ORDERS, DECIMAL_MARKS } from '../../shared/files';
import { counted, formatFigure } from '../../shared/format';
import { IMPORT_LIMITS } from '../../shared/imports';
import { loadSettings } from '../config/settings';
import { StartupError } from '../config/startup-error';
import { connected } from '../database/connected';
import { problemOf } from '../http/validation';
import { ImportDriver } from '../imports/import-driver';
import { checkUploadSize } from '../uploads/upload-store';
import { interruption } from './interruption';
import { siteNamed } from './named-site';
import { withProgressBar } from './progress-bar';
import { typedPath } from './typed-path';
import { withDatabase } from './with-database';

type Options = Partial<
  Record<'dateOrder' | 'decimalMark' | 'websiteId' | 'property' | 'from' | 'to', string>
> & {
  preview?: boolean;
  skipOverlap?: boolean;
};

const SOURCES = {
  plausible: 'plausible',
  umami: 'umami',
  'ga4-csv': 'ga4_csv',
  'ga4-api': 'ga4_api',
} as const;
const NO_SERVER = 'No server is running. It goes on by itself once one starts.';

function withDriver(site: string, work: (driver: ImportDriver) => Promise<void>): Promise<void> {
  const signal = interruption();
  return withDatabase((databaseUrl) =>
    connected(databaseUrl, async (database) =>
      work(
        new ImportDriver(
          database,
          { ...loadSettings(), databaseUrl },
          await siteNamed(database, site),
          signal,
        ),
      ),
    ),
  );
}

function follow(driver: ImportDriver, label: string, started: Import): Promise<Import | undefined> {
  let told: string | null = null;
  return withProgressBar(label, (progress) =>
    driver.follow(started, (state) => {
      progress(state.progress, 1);
      if (state.message && state.message !== told) console.error(`\n${(told = state.message)}`);
    }),
  );
}

async function* stored(
  path: string,
  size: number,
  signal: AbortSignal,
  progress: (done: number, total: number) => void,
): AsyncGenerator<Buffer> {
  let done = 0;
  for await (const chunk of createReadStream(path, { signal }) as AsyncIterable<Buffer>) {
    progress((done += chunk.length), size);
    yield chunk;
  }
}

async function create(
  driver: ImportDriver,
  source: NewImport['source'],
  file: string,
  options: Options,
): Promise<Import> {
  const { site, uploads, imports, signal } = driver;
  const begin = (fields: object): Promise<Import> => {
    const asked = newImportSchema.safeParse({ source, ...fields });
    if (!asked.success) throw problemOf(asked.error, 'options');
    return imports.create(site, null, asked.data);
  };
  const path = typedPath(file);
  const facts = await stat(path).catch(() => undefined);
  if (!facts?.isFile()) throw new StartupError(`The file ${file} cannot be read.`);

  if (source === 'ga4_api') {
    if (facts.size > IMPORT_LIMITS.keyLength)
      throw new StartupError(`${file} is too large to be a service account's key.`);
    const { property: property_id, from, to } = options;
    return begin({ property_id, from, to, service_account_key: await readFile(path, 'utf8') });
  }
  checkUploadSize(facts.size);
  const upload_id = await withProgressBar('Storing  ', (progress) =>
    uploads.save(site.id, basename(path), stored(path, facts.size, signal, progress)),
  );
  try {
    return await begin({
      upload_id,
      date_order: options.dateOrder,
      decimal_mark: options.decimalMark,
      website_id: options.websiteId,
    });
  } catch (error) {
    await uploads.remove(upload_id);
    throw error;
  }
}

function print({ first_day, last_day, days, figures, dimensions, overlap, notes }: ImportPreview): void {
  console.log(`${counted(days, 'day')}, from ${first_day} to ${last_day}`);
  for (const [name, { label, format }] of Object.entries(METRICS)) {
    const figure = (figures as Partial<Record<Metric, number>>)[name as Metric];
    if (figure !== undefined) console.log(`  ${label.padEnd(14)}${formatFigure(figure, format, '')}`);
  }
  if (dimensions.length > 0) console.log(`Breakdowns: ${dimensions.join(', ')}`);
  for (const note of notes) console.log(note);
  if (overlap)
    console.log(
      `Footfall's own events begin at ${overlap.since}, and the file has ${counted(overlap.events, 'event')} from then on. --skip-overlap leaves them out.`,
    );
}

async function importHistory(
  driver: ImportDriver,
  source: NewImport['source'],
  file: string,
  options: Options,
): Promise<void> {
  const { site, imports } = driver;
  const made = await create(driver, source, file, options);
  let isStarted = false;
  try {
    const read = await follow(driver, 'Reading  ', made);
    if (read?.status !== 'ready') {
      const flag = read?.asked_option ? ` Use --${read.asked_option.replace('_', '-')}.` : '';
      throw new StartupError(`${read?.message ?? 'The import was changed meanwhile.'}${flag}`);
    }
    print(read.preview!);
    if (options.preview) return console.log('Nothing was imported.');
    const started = await imports.start(site, null, made.id, { skip_overlap: options.skipOverlap ?? false });
    isStarted = true;
    console.log(`To undo it: footfall undo-import ${site.publicId} ${made.id}`);
    if (started.status === 'done') return console.log('Imported.');
    const end = await follow(driver, 'Importing', started);
    if (end?.status === 'done')
      console.log(`Imported. New events: ${end.events_added.toLocaleString('en')}.`);
    else if (end?.status === 'importing') console.log(`The import is checked and stored. ${NO_SERVER}`);
    else throw new StartupError('The import was undone meanwhile.');
  } finally {
    // It may be gone already.
    if (!isStarted) await imports.undo(site, null, made.id).catch(() => {});
  }
}

async function list({ site, imports }: ImportDriver): Promise<void> {
  const all = (await imports.list(site)).imports;
  if (all.length === 0) console.log('Nothing has been imported.');
  for (const { id, source, status, name, preview } of all)
    console.log(
      [id, source, status, preview ? `${preview.first_day} to ${preview.last_day}` : '-', name].join('  '),
    );
}

async function undo(driver: ImportDriver, id: string): Promise<void> {
  const left = await follow(driver, 'Undoing', await driver.imports.undo(driver.site, null, id));
  console.log(left ? `The import is marked to be undone. ${NO_SERVER}` : 'The import is undone.');
}

export function addImportCommands(program: Command): void {
  const site = (): Argument => new Argument('<site>', "the site's id or domain");
  program
    .command('import-history')
    .description('import history from Plausible, Umami or Google Analytics 4')
    .addArgument(site())
    .addArgument(new Argument('<source>', 'the tool, and the form of its data').choices(Object.keys(SOURCES)))
    .argument('<file>', "the export or report; for ga4-api, the service account's JSON key")
    .option('--preview', 'show what it holds, and import nothing')
    .addOption(new Option('--date-order <order>', 'for dates such as 01/02/2026').choices(DATE_ORDERS))
    .addOption(new Option('--decimal-mark <mark>', 'for numbers such as 1.000').choices(DECIMAL_MARKS))
    .option('--website-id <id>', 'umami: the website to take, if the file holds several')
    .option('--skip-overlap', "umami: leave out events from the time of the site's first own event on")
    .option('--property <id>', "ga4-api: the property's number")
    .option('--from <date>', 'ga4-api: the first day (default: the first there is)')
    .option('--to <date>', 'ga4-api: the last day (default: yesterday)')
    .action(
      (name: string, source: keyof typeof SOURCES, file: string, options: Options, command: Command) => {
        if (source === 'ga4-api' && !options.property) command.error('error: ga4-api needs --property');
        if (source !== 'ga4-api' && (options.property ?? options.from ?? options.to))
          command.error('error: --property, --from and --to are only for ga4-api');
        return withDriver(name, (driver) => importHistory(driver, SOURCES[source], file, options));
      },
    );
  program
    .command('list-imports')
    .description("list a site's imports from other tools")
    .addArgument(site())
    .action((name: string) => withDriver(name, list));
  program
    .command('undo-import')
    .description('remove all that an import brought')
    .addArgument(site())
    .argument('<id>', "the import's id, from list-imports")
    .action((name: string, id: string) => withDriver(name, (driver) => undo(driver, id)));
}
