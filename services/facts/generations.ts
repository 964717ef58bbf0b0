/** A generation stands for the facts of one site on one UTC day. Copies that carry another are out of date. */
import type { Sql } from '../database/database';
import { DAY, type Span } from '../time/span';

/** By day, counted from 1970-01-01. A day that is absent has no facts. */
export type Generations = Map<number, string>;

export async function renewGenerations(
  sql: Sql,
  projectId: number,
  instants: Iterable<number>,
): Promise<void> {
  await sql.query(
    `INSERT INTO day_generations (project_id, day) SELECT $1, unnest($2::int[])
     ON CONFLICT (project_id, day) DO UPDATE SET generation = excluded.generation`,
    [projectId, [...new Set(Array.from(instants, (at) => Math.floor(at / DAY)))]],
  );
}

export async function readGenerations(sql: Sql, projectId: number, { from, to }: Span): Promise<Generations> {
  const rows = await sql.query<{ day: number; generation: string }>(
    'SELECT day, generation FROM day_generations WHERE project_id = $1 AND day >= $2 AND day < $3 ORDER BY day',
    [projectId, Math.floor(from / DAY), Math.ceil(to / DAY)],
  );
  return new Map(rows.map(({ day, generation }) => [day, generation]));
}
