/**
 * Keeps a site's facts as Parquet files: a part for each month, and one for each day that has changed since its
 * month's was written. Generations in Postgres say what is current. The folder can be deleted at any time.
 */
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import pLimit, { type Limit } from 'p-limit';
import { Config } from '../../config/config';
import { Database } from '../../database/database';
import { readGenerations, type Generations } from '../../facts/generations';
import type { Site } from '../../sites/site';
import { Calendar } from '../../time/calendar';
import { DAY, joinSpans, type Span } from '../../time/span';
import { Facts, type Part } from './facts';
import { LAYOUT, partsAmong } from './layout';
import { ParquetExport } from './parquet-export';

/** With more changed days than this, the month is written anew. */
const MOST_DAY_PARTS = 7;
/** Postgres copies one month out while DuckDB converts another. */
const MONTHS_AT_ONCE = 2;
const MANIFEST = 'manifest.json';
const UTC = new Calendar('UTC');

/** Names a month's part, and the generation of each day in it. */
interface Manifest {
  part: string;
  days: Record<number, string>;
}

interface Month {
  span: Span;
  generations: Generations;
}

const spanOfDay = (day: number): Span => ({ from: day * DAY, to: (day + 1) * DAY });

async function readManifest(folder: string, parts: string[]): Promise<Manifest | undefined> {
  try {
    const manifest = JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')) as Manifest;
    return parts.includes(manifest.part) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

@Injectable()
export class ParquetCache {
  private readonly turns = new Map<string, Limit>();
  private readonly inUse = new Set<Part[]>();
  /** The queries that are past their turn, each with its site. */
  private readonly reads = new Map<Promise<unknown>, string>();

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly exporter: ParquetExport,
  ) {}

  /** Calls `use` with the current facts of the span's days, or returns `undefined` if it has none. */
  async withFacts<Result>(
    site: Site,
    span: Span,
    use: (facts: Facts) => Promise<Result>,
  ): Promise<Result | undefined> {
    const parts: Part[] = [];
    this.inUse.add(parts);
    let read: Promise<Result> | undefined;
    try {
      await this.turnOf(site.publicId)(async () => {
        await this.refresh(site, span, parts);
        if (parts.length === 0) return;
        read = Promise.resolve(new Facts(parts)).then(use);
        this.reads.set(read, site.publicId);
      });
      return await read;
    } finally {
      this.inUse.delete(parts);
      if (read) this.reads.delete(read);
    }
  }

  /** Runs `work` while no query reads or writes the site's files. */
  alone(publicId: string, work: () => Promise<void>): Promise<void> {
    return this.turnOf(publicId)(async () => {
      await Promise.allSettled([...this.reads].flatMap(([read, site]) => (site === publicId ? [read] : [])));
      await work();
    });
  }

  private turnOf(publicId: string): Limit {
    if (!this.turns.has(publicId)) this.turns.set(publicId, pLimit(1));
    return this.turns.get(publicId)!;
  }

  /** Generations are read before the facts, so a part is never older than its label. */
  private async refresh(site: Site, span: Span, parts: Part[]): Promise<void> {
    const whole = { from: UTC.bucket('monthly', span.from).from, to: UTC.bucket('monthly', span.to - 1).to };
    const months: Month[] = [];
    for (const [day, generation] of await readGenerations(this.database, site.id, whole)) {
      if (day * DAY >= (months.at(-1)?.span.to ?? -Infinity))
        months.push({ span: UTC.bucket('monthly', day * DAY), generations: new Map() });
      months.at(-1)!.generations.set(day, generation);
    }
    await this.removeOtherLayouts(site);

    // The turn lasts until nothing writes any more, also after a failure.
    const limit = pLimit(MONTHS_AT_ONCE);
    const refreshes = months.map((month) => limit(() => this.refreshMonth(site, month, span)));
    await Promise.allSettled(refreshes);
    parts.push(...(await Promise.all(refreshes)).flat());
  }

  /** Gives the parts that hold what the month has of `asked`. */
  private async refreshMonth(site: Site, { span, generations }: Month, asked: Span): Promise<Part[]> {
    const needed = [...generations.keys()].filter(
      (day) => (day + 1) * DAY > asked.from && day * DAY < asked.to,
    );
    if (needed.length === 0) return [];
    const folder = join(this.folderOf(site), `${UTC.format(span.from).slice(0, 7)}.v${LAYOUT}`);
    await mkdir(folder, { recursive: true });
    const files = await readdir(folder);
    const present = partsAmong(files);
    let manifest = await readManifest(folder, present);
    const hasChanged = (day: number): boolean => manifest?.days[day] !== generations.get(day);

    if (needed.filter(hasChanged).length > MOST_DAY_PARTS) {
      const part = await this.exporter.write(site.id, span, folder, 'month');
      manifest = { part, days: Object.fromEntries(generations) };
      await writeFile(join(folder, MANIFEST), JSON.stringify(manifest));
    }
    const parts: Part[] = [];
    const changed = [
      ...new Set([...generations.keys(), ...Object.keys(manifest?.days ?? {}).map(Number)]),
    ].filter(hasChanged);
    if (!needed.every(hasChanged))
      parts.push({ path: join(folder, manifest!.part), span, outdated: joinSpans(changed.map(spanOfDay)) });

    const labelOf = (day: number): string => `${day}.${generations.get(day)}`;
    const partOf = (day: number): string | undefined =>
      present.find((part) => part.startsWith(`${labelOf(day)}.`));
    for (const day of needed.filter(hasChanged)) {
      const part = partOf(day) ?? (await this.exporter.write(site.id, spanOfDay(day), folder, labelOf(day)));
      parts.push({ path: join(folder, part), span: spanOfDay(day), outdated: [] });
    }

    const kept = [manifest?.part, ...changed.map(partOf)].filter((part) => part !== undefined);
    const unused = files.filter((name) => name !== MANIFEST && !kept.some((part) => name.startsWith(part)));
    await this.removeUnused(unused.map((name) => join(folder, name)));
    return parts;
  }

  private folderOf(site: Site): string {
    return join(this.config.dataDir, 'parquet', site.publicId);
  }

  private async removeOtherLayouts(site: Site): Promise<void> {
    const folder = this.folderOf(site);
    // The removal sweep keeps a note among the months.
    const months = (await readdir(folder).catch(() => [])).filter((name) => /^\d/.test(name));
    await this.removeUnused(
      months.filter((name) => !name.endsWith(`.v${LAYOUT}`)).map((name) => join(folder, name)),
    );
  }

  private async removeUnused(paths: string[]): Promise<void> {
    for (const path of paths) {
      const isRead = [...this.inUse].some((parts) => parts.some((part) => path.startsWith(part.path)));
      if (!isRead) await rm(path, { recursive: true, force: true });
    }
  }
}
