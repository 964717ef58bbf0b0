import { stopSignal } from './stop-signal';

/** Aborts on Ctrl-C or `kill`, so that long work can clean up after itself. */
export function interruption(message?: string): AbortSignal {
  const controller = new AbortController();
  void stopSignal().then(() =>
    controller.abort(message ? new DOMException(message, 'AbortError') : undefined),
  );
  return controller.signal;
}
