// Tells whether a process id found in a file still means the same process. Ids are reused, above all in containers.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { errorCode } from '../config/startup-error';

export interface ProcessInfo {
  /** Empty where the system does not tell. */
  name: string;
  /** Differs between two processes that had the same id. Empty where the system does not tell. */
  birth: string;
}

/** `null` for a process that has ended, even if its parent has yet to collect it. */
export function inspectProcess(pid: number): ProcessInfo | null {
  if (!Number.isInteger(pid) || pid <= 0) return null;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return null;
  }
  if (process.platform === 'win32') return { name: '', birth: '' };
  try {
    return process.platform === 'linux' ? fromProc(pid) : fromPs(pid);
  } catch {
    return null;
  }
}

function fromProc(pid: number): ProcessInfo | null {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  if (fields[0] === 'Z' || fields[0] === 'X') return null;
  return { name: stat.slice(stat.indexOf('(') + 1, nameEnd), birth: fields[19] ?? '' };
}

function fromPs(pid: number): ProcessInfo | null {
  const line = execFileSync('ps', ['-o', 'state=,lstart=,comm=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' },
  });
  const [state = 'Z', ...fields] = line.trim().split(/\s+/);
  if (state.startsWith('Z')) return null;
  return { name: fields.slice(5).join(' '), birth: fields.slice(0, 5).join('').replace(/\W/g, '') };
}
