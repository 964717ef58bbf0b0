/** What /proc says of processes. Where there is none, there are no processes and every figure is 0. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

export interface Process {
  pid: number;
  name: string;
  parent: number;
  /** With that of its ended children. */
  cpuSeconds: number;
}

function orElse<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function inspect(pid: number): Process {
  const [, name, rest] = /\((.*)\) (.*)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))!;
  const fields = rest!.split(' ').map(Number);
  const ticks = fields[11]! + fields[12]! + fields[13]! + fields[14]!;
  return { pid, name: name!, parent: fields[1]!, cpuSeconds: ticks / TICKS_A_SECOND };
}

/** A process and all its descendants. */
export function family(root: number): Process[] {
  const all = orElse([], () => readdirSync('/proc'))
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => orElse([], () => [inspect(Number(name))]));
  const found = all.filter(({ pid }) => pid === root);
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found;
}

const FILES = { VmRSS: 'status', VmHWM: 'status', Pss: 'smaps_rollup' };

export function memoryOf(processes: Process[], field: keyof typeof FILES): number {
  const pattern = new RegExp(`^${field}:\\s+(\\d+)`, 'm');
  const kilobytes = ({ pid }: Process): number =>
    orElse(0, () => Number(pattern.exec(readFileSync(`/proc/${pid}/${FILES[field]}`, 'utf8'))![1]));
  return 1024 * processes.reduce((total, each) => total + kilobytes(each), 0);
}

/** Sets `VmHWM` back to the present size. */
export function forgetPeaks(processes: Process[]): void {
  for (const { pid } of processes) orElse(undefined, () => writeFileSync(`/proc/${pid}/clear_refs`, '5'));
}
