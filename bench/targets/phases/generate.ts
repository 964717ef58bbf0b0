/** Writes both sites' histories, unless they are kept. Nothing is timed meanwhile. */
import { whole } from '../../figures';
import { writeHistory } from '../../history/history';
import { SIZES } from '../results';
import type { Run } from '../run';

export async function generate(run: Run): Promise<void> {
  const { span, events, pings, histories } = run.state;
  for (const size of SIZES) {
    const isLarge = size === 'large';
    const { sent } = (histories[size] ??= await writeHistory({
      folder: run.path(size),
      span,
      events: isLarge ? events : events / 10,
      pings,
      hasRows: isLarge,
    }));
    run.say(
      `The ${size} site`,
      `${whole(sent.events)} events, ${whole(sent.payments)} payments, ${whole(sent.visitors)} visitors`,
    );
  }
}
