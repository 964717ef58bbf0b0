import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BusySites1798156800500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The low 31 bits of the id of the mark that was written with the event. Marks with is_tagged have such events.
      ALTER TABLE events ADD mark integer;
      ALTER TABLE stale_marks ADD is_tagged boolean NOT NULL DEFAULT false, ADD marked_at timestamptz NOT NULL DEFAULT now();
      -- A hash of the currency and goals by which a recent quarter was counted.
      ALTER TABLE rollup_totals ADD basis integer;

      CREATE INDEX credits_by_currency ON credits (project_id, currency);

      -- Several times quicker than the default, where Postgres was built with it.
      DO $$ DECLARE leaf text; BEGIN
        FOREACH leaf IN ARRAY ARRAY['15min', 'hourly', 'daily', 'monthly'] LOOP
          EXECUTE format('ALTER TABLE rollup_dimensions_%s ALTER figures SET COMPRESSION lz4', leaf);
          EXECUTE format('ALTER TABLE rollup_totals_%s ALTER visitor_set SET COMPRESSION lz4,
            ALTER converter_set SET COMPRESSION lz4', leaf);
        END LOOP;
        ALTER TABLE stale_marks ALTER visitors SET COMPRESSION lz4, ALTER since SET COMPRESSION lz4,
          ALTER first SET COMPRESSION lz4;
      EXCEPTION WHEN feature_not_supported THEN END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX credits_by_currency;
      ALTER TABLE rollup_totals DROP basis;
      ALTER TABLE stale_marks DROP is_tagged, DROP marked_at;
      ALTER TABLE events DROP mark;
    `);
  }
}
