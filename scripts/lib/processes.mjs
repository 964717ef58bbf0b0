// Watches other processes.
import { readFileSync } from 'node:fs';

/** Known on Linux only. @param {number} pid */
function status(pid) {
  try {
    const [, name, state, parent] =
      /\((.*)\) (\S) (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? [];
    return { name, state, parent };
  } catch {
    return undefined;
  }
}

/** @param {number} pid */
export function isAlive(pid) {
  try {
    return process.kill(pid, 0) && status(pid)?.state !== 'Z';
  } catch {
    return false;
  }
}

/** npm runs a script through a shell, which passes no signal on. So when either ends, stop as if told to. */
export function followNpm() {
  if (!/^(start|dev|build|test|bench|footfall|npx)$/.test(process.env.npm_lifecycle_event ?? '')) return;
  const throughShell = /^(ba|da|a|z)?sh$/.test(status(process.ppid)?.name ?? '');
  const ancestors = () => `${process.ppid} ${throughShell && status(process.ppid)?.parent}`;
  const atStart = ancestors();
  const timer = setInterval(() => {
    if (ancestors() === atStart) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}
