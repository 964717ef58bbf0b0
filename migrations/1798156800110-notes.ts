import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Notes1798156800110 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE notes (
        project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
        id uuid NOT NULL DEFAULT gen_random_uuid(),
        date date NOT NULL,
        text text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (project_id, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE notes');
  }
}
