import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Rollups1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE visits (
        project_id integer NOT NULL,
        visitor integer NOT NULL,
        started_at timestamptz NOT NULL,
        ended_at timestamptz NOT NULL,
        events integer NOT NULL,
        entry_page text NOT NULL,
        exit_page text NOT NULL,
        exit_link text,
        visitor_type text NOT NULL,
        referrer text,
        channel text,
        channel_group text,
        campaign text,
        utm_source text,
        utm_medium text,
        utm_campaign text,
        utm_term text,
        utm_content text,
        country text,
        region text,
        city text,
        locale text,
        browser text,
        os text,
        device text,
        device_model text,
        screen text
      );
      CREATE UNIQUE INDEX visits_by_visitor ON visits (visitor_key(project_id, visitor), started_at);
      CREATE INDEX visits_by_time ON visits (project_id, ended_at, started_at);

      CREATE TABLE page_engagement (
        project_id integer NOT NULL,
        engagement_time_ms integer,
        at timestamptz NOT NULL,
        scroll_depth smallint,
        pageview_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, pageview_id)
      );

      -- Each sale and refund once, with the visit that earned it.
      CREATE TABLE credits (
        project_id integer NOT NULL,
        visitor integer,
        visit_started_at timestamptz,
        at timestamptz NOT NULL,
        amount bigint NOT NULL,
        verified boolean NOT NULL,
        currency text NOT NULL,
        kind text NOT NULL,
        order_key text COLLATE "C" NOT NULL,
        record_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, record_id)
      );
      CREATE INDEX ON credits (project_id, order_key);
      CREATE INDEX ON credits (project_id, at);

      CREATE TABLE stale_quarters (
        project_id integer NOT NULL,
        starts_at timestamptz NOT NULL,
        PRIMARY KEY (project_id, starts_at)
      );

      -- Days are counted in UTC from 1970. A new generation outdates every Parquet copy of the day.
      CREATE TABLE day_generations (
        project_id integer NOT NULL,
        day integer NOT NULL,
        generation uuid NOT NULL DEFAULT gen_random_uuid(),
        PRIMARY KEY (project_id, day)
      );

      CREATE TABLE rollup_heads (
        project_id integer PRIMARY KEY,
        changed_at timestamptz NOT NULL
      );

      CREATE TABLE rebuilds (
        project_id integer PRIMARY KEY,
        is_full boolean NOT NULL,
        phase text NOT NULL,
        position text
      );

      CREATE TABLE rollup_totals (
        project_id integer NOT NULL,
        has_dimensions boolean NOT NULL,
        starts_at timestamptz NOT NULL,
        ends_at timestamptz NOT NULL,
        seal_at timestamptz,
        visitors integer NOT NULL,
        converting_visitors integer NOT NULL,
        pageviews bigint NOT NULL,
        events bigint NOT NULL,
        visits bigint NOT NULL,
        bounces bigint NOT NULL,
        visit_ms bigint NOT NULL,
        conversions bigint NOT NULL,
        revenue numeric NOT NULL,
        unattributed_revenue numeric NOT NULL,
        scroll_sum bigint NOT NULL,
        scroll_count bigint NOT NULL,
        grain text NOT NULL,
        visitor_set bytea NOT NULL,
        converter_set bytea NOT NULL,
        PRIMARY KEY (project_id, grain, starts_at)
      ) PARTITION BY LIST (grain);
      CREATE INDEX ON rollup_totals (project_id, seal_at) WHERE seal_at IS NOT NULL;

      CREATE TABLE rollup_dimensions (
        project_id integer NOT NULL,
        starts_at timestamptz NOT NULL,
        grain text NOT NULL,
        dimension text COLLATE "C" NOT NULL,
        figures text NOT NULL,
        visitor_sets bytea NOT NULL,
        PRIMARY KEY (project_id, grain, starts_at, dimension)
      ) PARTITION BY LIST (grain);
      -- Uncompressed, so that substring() reads only the sets that a report asks for.
      ALTER TABLE rollup_dimensions ALTER visitor_sets SET STORAGE EXTERNAL;
    `);
    for (const grain of ['15min', 'hourly', 'daily', 'monthly']) {
      for (const table of ['rollup_totals', 'rollup_dimensions']) {
        await runner.query(`CREATE TABLE ${table}_${grain} PARTITION OF ${table} FOR VALUES IN ('${grain}')`);
      }
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE rollup_dimensions, rollup_totals, rebuilds, rollup_heads, day_generations, stale_quarters, credits,
        page_engagement, visits
    `);
  }
}
