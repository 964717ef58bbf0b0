/** What each reason for a lost event means, and what its owner can do. */
import type { RefusalReason } from '../../shared/test-tools';
import type { LogEntry } from '../log/log-entry';

export interface Advice {
  title: string;
  cure: string;
}

const EXCLUDED = 'If it should count, turn the exclusion off under Settings, Exclusions.';

const ADVICE: Record<RefusalReason | NonNullable<LogEntry['dropped']> | 'failed', Advice> = {
  foreign_host: {
    title: 'Sent from a host that is not this website’s',
    cure: 'If the host is yours, add it under Settings, General, Additional domains.',
  },
  localhost: {
    title: 'Sent from localhost',
    cure: 'To count your own machine, allow localhost under Settings, General.',
  },
  invalid: { title: 'Not a valid event', cure: 'Mend the named field where the event is sent.' },
  too_many: {
    title: 'Sent too fast',
    cure: 'Look for a call that runs in a loop. Behind a proxy, the operator has to set TRUST_PROXY.',
  },
  unavailable: {
    title: 'Footfall could not take it just then',
    cure: 'The tracker tries again by itself, and a server should too. If this goes on, tell the operator.',
  },
  forbidden: {
    title: 'Not allowed',
    cure: 'The message names the cause. A suspension is the operator’s to lift.',
  },
  bot: {
    title: 'Sent by a bot',
    cure: 'Crawlers and headless browsers are left out. From a server, send the visitor’s own user agent, or none.',
  },
  excluded_address: { title: 'From an excluded address', cure: EXCLUDED },
  excluded_path: { title: 'On an excluded path', cure: EXCLUDED },
  excluded_parameter: { title: 'With an excluded query parameter', cure: EXCLUDED },
  global_privacy_control: {
    title: 'The browser sends Global Privacy Control',
    cure: 'This website honours that signal. The switch is under Settings, General.',
  },
  retention: {
    title: 'Older than this website keeps data',
    cure: 'Check the event’s timestamp, or lengthen the retention period under Settings, General.',
  },
  spam: {
    title: 'Matched a spam rule',
    cure: 'If it should count, remove the rule under Settings, Mend history.',
  },
  failed: {
    title: 'Could not be processed',
    cure: 'It is kept whole. An operator can retry it from the console.',
  },
};

/** A newer release, running beside this one, may have stored a reason of its own. */
export const adviceOn = (reason: string): Advice =>
  (ADVICE as Record<string, Advice>)[reason] ?? {
    title: reason,
    cure: 'Ask the operator of this installation.',
  };
