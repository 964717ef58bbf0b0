import type { MigrationInterface, QueryRunner } from 'typeorm';

export class GoalValues1798156800100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE goals ADD value_mapping text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE goals DROP value_mapping');
  }
}
