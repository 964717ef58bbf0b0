/** Applies a site's rules to what is about to enter its log. */
import type { RuleBody } from '../../shared/api/mend';
import { memoise } from '../../shared/memoise';
import { bounded } from '../log/log-row';
import type { LogEntry } from '../log/log-entry';
import { Mender } from './mender';

const menderOf = memoise(200, (rules) => new Mender(JSON.parse(rules) as RuleBody[]));

/** `rules` is the JSON on the site's row, read under the log's lock. */
export function mendEntries(entries: LogEntry[], rules: string): LogEntry[] {
  if (rules === '[]') return entries;
  const mender = menderOf(rules);
  return entries.map((entry) => {
    const { event } = entry;
    if (!event || !entry.enrichment) return entry;
    const enrichment = bounded({ ...entry.enrichment, ...event.known });
    const subject = { ...enrichment, type: event.type, name: event.event_name, url: event.url };
    const { unmended, ...mended } = mender.mend(subject);
    if (mender.isSpam(Object.assign(subject, mended))) return { event, dropped: 'spam' };
    if (!unmended) return entry;
    return {
      ...entry,
      // It is part of the enrichment now, and would otherwise outrank the rules.
      event: { ...event, known: undefined },
      enrichment: { ...enrichment, ...mended },
      unmended: JSON.stringify(unmended),
    };
  });
}
