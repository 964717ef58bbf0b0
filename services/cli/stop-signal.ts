/** A terminal and npm each pass on the same Ctrl-C. Only one that comes later than this is a second press. */
const SAME_PRESS_MS = 1000;

/** Resolves on Ctrl-C, `kill` or a closed terminal. A second Ctrl-C ends the process at once. */
export function stopSignal(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        firstAt ??= Date.now();
        if (signal === 'SIGINT' && Date.now() - firstAt > SAME_PRESS_MS) process.exit(130);
        resolve();
      });
    }
  });
}
