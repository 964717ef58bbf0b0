/** Keeps the tracker's errors out of the host page. */
import { debug } from './log';

/** The result of `action`, or undefined if it throws. */
export const attempt = <Result>(action: () => Result): Result | undefined => {
  try {
    return action();
  } catch (error) {
    debug(error);
  }
};

/** Listens on the window in the capture phase, which the page's `stopPropagation` cannot prevent. */
export const listen = <E extends Event>(type: string, listener: (event: E) => void): void =>
  addEventListener(type, (event) => attempt(() => listener(event as E)), true);
