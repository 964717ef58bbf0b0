/** One run of the benchmark: its folder, what is known of that, the running product, and what has failed. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DAY, MINUTE, type Span } from '../../services/time/span';
import type { Shard } from '../history/history';
import { startProduct, type Product } from '../product';
import { BenchSite, type SiteAccess } from '../site';
import { calendar } from '../dates';
import type { Results, Size } from './results';

export interface RunOptions {
  events: number;
  pings?: boolean;
  redis?: string;
  only?: string[];
  keep?: string;
  brief?: boolean;
}

const STATE_FILE = 'state.json';
/** Live phases date events up to five minutes back, and must add none to the history's span. */
const LIVE_MARGIN = 6 * MINUTE;

interface State {
  events: number;
  pings: boolean;
  span: Span;
  histories: Partial<Record<Size, Shard>>;
  /** Set once both are loaded. */
  sites?: Record<Size, SiteAccess>;
  smallSites?: SiteAccess[];
  /** A live phase has added to the loaded product. */
  hasLiveEvents?: boolean;
  loadedBaselines: string[];
  results: Results;
}

function stateIn(folder: string, { events, pings = false }: RunOptions): State {
  if (existsSync(join(folder, STATE_FILE))) {
    const state = JSON.parse(readFileSync(join(folder, STATE_FILE), 'utf8')) as State;
    if (state.events === events && state.pings === pings) return state;
    const flags = `--events ${state.events}${state.pings ? ' --pings' : ''}`;
    throw new Error(`${folder} was made with ${flags}. Give the same, or another folder.`);
  }
  if (readdirSync(folder).length > 0) throw new Error(`${folder} is neither empty nor a benchmark's.`);
  const to = Date.now() - LIVE_MARGIN;
  const span = { from: calendar.bucket('daily', to - 365 * DAY).from, to };
  return { events, pings, span, histories: {}, loadedBaselines: [], results: {} };
}

export class Run {
  readonly folder: string;
  readonly state: State;
  readonly results: Results;
  readonly failures: string[] = [];
  running: Product | undefined;

  constructor(readonly options: RunOptions) {
    // npm runs a script in the project's root, wherever it was called.
    this.folder = options.keep
      ? resolve(process.env.INIT_CWD ?? '', options.keep)
      : mkdtempSync(join(tmpdir(), 'footfall-bench-'));
    mkdirSync(this.folder, { recursive: true });
    this.state = stateIn(this.folder, options);
    this.results = this.state.results;
    this.save();
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  emptied(name: string): string {
    rmSync(this.path(name), { recursive: true, force: true });
    mkdirSync(this.path(name));
    return this.path(name);
  }

  /** A length of time, or less in a brief run. */
  lasting(seconds: number): number {
    return seconds * (this.options.brief ? 200 : 1000);
  }

  say(label: string, text: string): void {
    console.log(`  ${label.padEnd(56)} ${text}`);
  }

  /** A failure is told and remembered, and the run goes on. */
  async attempt(label: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      console.error(`  FAILED: ${label}:`, error);
      this.failures.push(label);
    }
    this.save();
  }

  /** Starts it if it is not running, as after a crash. */
  async product({ byNpm = false } = {}): Promise<Product> {
    if (!this.running?.isRunning()) {
      await this.stopProduct();
      this.running = await startProduct(this.options.redis ?? '', { dataDir: this.path('footfall'), byNpm });
    }
    return this.running;
  }

  async site(size: Size): Promise<BenchSite> {
    if (!this.state.sites) throw new Error('The sites are not loaded.');
    return new BenchSite((await this.product()).url, this.state.sites[size]);
  }

  /** So that what is left of one phase's work does not count against the next. */
  async rest(mostSeconds: number): Promise<void> {
    if ((await this.running?.rest(this.lasting(mostSeconds))) === false)
      console.log('  Footfall is still busy.');
  }

  async stopProduct(): Promise<void> {
    await this.running?.stop();
    this.running = undefined;
  }

  async close(): Promise<void> {
    await this.stopProduct();
    if (!this.options.keep) rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  private save(): void {
    writeFileSync(this.path(STATE_FILE), JSON.stringify(this.state));
  }
}
