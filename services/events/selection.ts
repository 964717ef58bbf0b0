/** Which events a request asks for, as a condition on `e`. */
import { folded } from '../reports/case-folding';
import type { Span } from '../time/span';
import { ofVisitor } from '../visits/visit';
import { EVENT_TYPE, SCREEN_TYPE, VISIT_OF_EVENT } from './expressions';
import { COUNTRIES } from './places';
import { parseSessionId } from './session-id';

export interface Selection {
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

/** Each IN is run once and hashed, so a search costs one pass over the log. */
function matching(search: string, bind: (value: unknown) => string): string {
  const needle = folded(search);
  const wanted = bind(needle);
  const others = otherCases(search);
  const swap = others.length > 0 && `${bind(others.join(''))}, ${bind(others.map(folded).join(''))}`;
  const contains = (...columns: string[]): string => {
    const lower = `lower(concat_ws(E'\\n', ${columns.join()}) COLLATE "C")`;
    return `strpos(${swap ? `translate(${lower}, ${swap})` : lower}, ${wanted}) > 0`;
  };
  const countries = COUNTRIES.filter(({ name, continent }) =>
    folded(`${name}\n${continent.name}`).includes(needle),
  );

  const ways = [
    `e.country = ANY(${bind(countries.map(({ code }) => code))})`,
    `e.user_agent_hash IN (SELECT hash FROM user_agents WHERE project_id = $1 AND ${contains('user_agent')})`,
    `e.visitor IN (SELECT number FROM visitors WHERE project_id = $1 AND ${contains('visitor_id')})`,
    `e.visitor IN (SELECT said.visitor FROM events said WHERE said.type = 'identify'
       AND visitor_key(said.project_id, said.visitor) BETWEEN visitor_key($1, 0) AND visitor_key($1, ${2 ** 31 - 1})
       AND ${contains("said.properties ->> 'user_id'")})`,
    contains(...SEARCHED, EVENT_TYPE, SCREEN_TYPE),
    `(e.visitor IN (SELECT visitor FROM visits WHERE project_id = $1 AND ${contains('entry_page', 'exit_link')})
       AND EXISTS (${VISIT_OF_EVENT} AND ${contains('entry_page', 'exit_link')}))`,
  ];
  const session = parseSessionId(search);
  if (session) {
    const [visitor, start] = [`${bind(session.visitor)}::int`, `from_ms(${bind(session.startedAt)})`];
    ways.push(`(e.visitor = ${visitor} AND e.at BETWEEN ${start} AND (
      SELECT ended_at FROM visits WHERE ${ofVisitor('visits', '$1', visitor)} AND started_at = ${start}))`);
  }
  return `(${ways.join(' OR ')})`;
}

export function selectionOf(projectId: number, { from, to }: Span, search = ''): Selection {
  const values: unknown[] = [projectId, from, to];
  const conditions = [
    `e.project_id = $1 AND e.type = 'event' AND e.at >= from_ms($2) AND e.at < from_ms($3)`,
  ];
  if (search) conditions.push(matching(search, (value) => `$${values.push(value)}`));
  return { where: conditions.join(' AND '), values, isSearch: search !== '' };
}
