import type { MigrationInterface, QueryRunner } from 'typeorm';

export class VisitorLookups1798156800140 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX visitors_by_number ON visitors (visitor_key(project_id, number));
      CREATE INDEX credits_by_visitor ON credits (visitor_key(project_id, visitor));
      CREATE INDEX identifies_by_visitor ON events (visitor_key(project_id, visitor), at) WHERE type = 'identify';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX visitors_by_number, credits_by_visitor, identifies_by_visitor');
  }
}
