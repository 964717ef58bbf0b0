import type { Read } from './reader';
import { oneOf, wholeNumber } from './values';

const LOG_FORMATS = ['json', 'text'] as const;
/** The gravest first. */
export const LOG_LEVELS = ['error', 'warn', 'info', 'debug'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface ObservabilitySettings {
  /** `null` means text on a terminal, and JSON elsewhere. */
  logFormat: (typeof LOG_FORMATS)[number] | null;
  logLevel: LogLevel;
  /** `null` leaves `/metrics` to operators. */
  metricsToken: string | null;
  reportSeconds: number;
  reportMemoryMb: number;
}

function token(value: string): string {
  if (/^[!-~]{16,}$/.test(value)) return value;
  throw new Error('must have at least 16 ASCII characters and no space. Make one with: openssl rand -hex 32');
}

export function readObservabilitySettings(read: Read): ObservabilitySettings {
  return {
    logFormat: read('LOG_FORMAT', oneOf(LOG_FORMATS)),
    logLevel: read('LOG_LEVEL', (value) => oneOf(LOG_LEVELS)(value.replace(/^warning$/i, 'warn'))) ?? 'info',
    metricsToken: read('METRICS_TOKEN', token),
    reportSeconds: read('REPORT_SECONDS', (value) => wholeNumber(value, 1, 3600)) ?? 45,
    reportMemoryMb: read('REPORT_MEMORY_MB', (value) => wholeNumber(value, 64, 1_000_000)) ?? 400,
  };
}
