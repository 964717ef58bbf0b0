import { LIVE_WINDOW_SECONDS } from '../../shared/limits';
import { MINUTE, SECOND, type Span } from '../time/span';

/** The time that counts as now. It reaches ahead, as a sender's clock may. */
export const liveWindow = (): Span => ({
  from: Date.now() - LIVE_WINDOW_SECONDS * SECOND,
  to: Date.now() + 5 * MINUTE,
});
