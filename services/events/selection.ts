/** Which events a request asks for, as a condition on `e`. */
import { folded } from '../reports/case-folding';
import type { Span } from '../time/span';
import { ofVisitor } from '../visits/visit';
import { EVENT_TYPE, SCREEN_TYPE, VISIT_OF_EVENT } from './expressions';
import { COUNTRIES } from './places';
import { parseSessionId } from './session-id';

export interface Selection {
  /** The WITH clause that `where` needs, if any. */
  prefix: string;
  where: string;
  /** The first is the site. */
  values: unknown[];
  isSearch: boolean;
}

const SEARCHED =
  `event_id name url hostname page page_title referrer_url ip device device_model os browser screen
  country region city utm_source utm_medium utm_campaign utm_term utm_content locale properties`
    .split(/\s+/)
    .map((column) => `e.${column}`);

/** A database in the C locale lowers only ASCII. These are the other letters that fold to those of the search. */
function otherCases(search: string): string[] {
  const letters = [...search].filter((letter) => letter > '\x7f');
  const cases = letters.flatMap((letter) => [
    letter,
    letter.toUpperCase(),
    folded(letter) === 'σ' ? 'ς' : '',
  ]);
  return [...new Set(cases)].filter((letter) => [...letter].length === 1 && folded(letter) !== letter);
}

function matching(search: string, bind: (value: unknown) => string): Pick<Selection, 'prefix' | 'where'> {
  const needle = folded(search);
  const wanted = bind(needle);
  const swaps = otherCases(search).map((letter) => `${bind(letter)}, ${bind(folded(letter))}`);
  const contains = (...columns: string[]): string => {
    const lower = `lower(concat_ws(E'\\n', ${columns.join()}) COLLATE "C")`;
    return `strpos(${swaps.reduce((text, swap) => `replace(${text}, ${swap})`, lower)}, ${wanted}) > 0`;
  };
  const countries = COUNTRIES.filter(({ name, continent }) =>
    folded(`${name}\n${continent.name}`).includes(needle),
  );

  // Written inline, each of these would run again for every month of the log.
  const prefix = `WITH
    found_agents AS MATERIALIZED (SELECT hash FROM user_agents WHERE project_id = $1 AND ${contains('user_agent', "replace(user_agent, '_', '.')")}),
    found_visitors AS MATERIALIZED (
      SELECT number FROM visitors WHERE project_id = $1 AND ${contains('visitor_id')}
      UNION SELECT visitor FROM events WHERE type = 'identify' AND ${contains("properties ->> 'user_id'")}
        AND visitor_key(project_id, visitor) BETWEEN visitor_key($1, 0) AND visitor_key($1, ${2 ** 31 - 1})),
    found_visits AS MATERIALIZED (
      SELECT DISTINCT visitor FROM visits WHERE project_id = $1 AND ${contains('entry_page', 'exit_link')}
        AND ended_at >= from_ms($2) AND started_at < from_ms($3))`;
  const ways = [
    `e.country = ANY(${bind(countries.map(({ code }) => code))})`,
    'e.user_agent_hash IN (SELECT * FROM found_agents)',
    'e.visitor IN (SELECT * FROM found_visitors)',
    contains(...SEARCHED, EVENT_TYPE, SCREEN_TYPE),
    `(e.visitor IN (SELECT * FROM found_visits) AND EXISTS (${VISIT_OF_EVENT} AND ${contains('entry_page', 'exit_link')}))`,
  ];
  const session = parseSessionId(search);
  if (session) {
    const [visitor, start] = [`${bind(session.visitor)}::int`, `from_ms(${bind(session.startedAt)})`];
    ways.push(`(e.visitor = ${visitor} AND e.at BETWEEN ${start} AND (
      SELECT ended_at FROM visits WHERE ${ofVisitor('visits', '$1', visitor)} AND started_at = ${start}))`);
  }
  return { prefix, where: ways.join(' OR ') };
}

export function selectionOf(projectId: number, { from, to }: Span, search = ''): Selection {
  const values: unknown[] = [projectId, from, to];
  const inRange = `e.project_id = $1 AND e.type = 'event' AND e.at >= from_ms($2) AND e.at < from_ms($3)`;
  if (!search) return { prefix: '', where: inRange, values, isSearch: false };
  const { prefix, where } = matching(search, (value) => `$${values.push(value)}`);
  return { prefix, where: `${inRange} AND (${where})`, values, isSearch: true };
}
