import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TrackingSwitches1798156800130 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE projects
        ADD COLUMN track_downloads boolean NOT NULL DEFAULT false,
        ADD COLUMN track_not_found boolean NOT NULL DEFAULT false
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE projects DROP COLUMN track_downloads, DROP COLUMN track_not_found');
  }
}
