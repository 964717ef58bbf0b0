import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Segments1798156800120 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE segments (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
        name text NOT NULL,
        filters jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX ON segments (project_id);

      -- Most events have no properties. This lets the list of property names pass them by.
      CREATE INDEX events_with_properties ON events (project_id, at) WHERE type = 'event' AND properties <> '{}';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_with_properties; DROP TABLE segments');
  }
}
