import type { MigrationInterface, QueryRunner } from 'typeorm';

export class EventLog1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION to_ms(at timestamptz) RETURNS bigint LANGUAGE sql STABLE PARALLEL SAFE
        AS $$ SELECT (date_part('epoch', at) * 1000)::bigint $$;
      CREATE FUNCTION from_ms(ms bigint) RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE
        AS $$ SELECT to_timestamp(ms::float8 / 1000) $$;

      -- Look-ups by visitor go through this one key. With separate columns, a site too new for the planner's
      -- statistics makes every index on project_id look free, and each look-up may then scan the whole site.
      CREATE FUNCTION visitor_key(project_id integer, visitor integer) RETURNS bigint
        LANGUAGE sql IMMUTABLE PARALLEL SAFE
        AS $$ SELECT (project_id::bigint << 32) | visitor $$;

      CREATE TABLE log_heads (
        project_id integer PRIMARY KEY,
        visitors integer NOT NULL DEFAULT 0,
        last_event_at timestamptz
      );

      CREATE TABLE visitors (
        project_id integer NOT NULL,
        number integer NOT NULL,
        first_at timestamptz NOT NULL,
        visitor_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, visitor_id)
      );

      -- Apart from the log, whose unique indexes would have to hold the time: a retried beacon has a new one.
      CREATE TABLE seen_events (
        project_id integer NOT NULL,
        seen_on date NOT NULL DEFAULT current_date,
        event_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, event_id)
      );

      CREATE TABLE user_agents (
        project_id integer NOT NULL,
        hash bigint NOT NULL,
        user_agent text NOT NULL,
        PRIMARY KEY (project_id, hash)
      );

      CREATE TABLE events (
        project_id integer NOT NULL,
        visitor integer NOT NULL,
        at timestamptz NOT NULL,
        user_agent_hash bigint,
        engagement_time_ms integer,
        scroll_depth smallint,
        touch_points smallint,
        type text NOT NULL,
        event_id text COLLATE "C" NOT NULL,
        name text NOT NULL,
        pageview_id text COLLATE "C",
        url text NOT NULL,
        referrer_url text,
        page_title text,
        ip text,
        properties jsonb,
        page text NOT NULL,
        hostname text NOT NULL,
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
      ) PARTITION BY RANGE (at);
      CREATE INDEX events_by_time ON events (project_id, at) WHERE type = 'event';
      CREATE INDEX events_by_visitor ON events (visitor_key(project_id, visitor), at);

      -- Every statement about money, from payments and events alike. Several may tell of one sale.
      CREATE TABLE money_records (
        project_id integer NOT NULL,
        visitor integer,
        at timestamptz NOT NULL,
        amount bigint,
        currency text NOT NULL,
        record_id text COLLATE "C" NOT NULL,
        source text NOT NULL,
        kind text NOT NULL,
        order_key text COLLATE "C" NOT NULL,
        refund_id text,
        customer_id text COLLATE "C",
        email_hash text COLLATE "C",
        PRIMARY KEY (project_id, record_id)
      );
      CREATE INDEX ON money_records (project_id, order_key);
      CREATE INDEX ON money_records (project_id, visitor) WHERE visitor IS NOT NULL;
      CREATE INDEX ON money_records (project_id, customer_id) WHERE customer_id IS NOT NULL;
      CREATE INDEX ON money_records (project_id, email_hash) WHERE email_hash IS NOT NULL;

      CREATE TABLE dropped_events (
        project_id integer NOT NULL,
        day date NOT NULL,
        reason text NOT NULL,
        count bigint NOT NULL,
        PRIMARY KEY (project_id, day, reason)
      );

      CREATE TABLE failed_items (
        project_id integer NOT NULL,
        digest uuid NOT NULL,
        item text NOT NULL,
        cause text NOT NULL,
        failed_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (project_id, digest)
      );

      -- What one write to the log outdated. Rows are only added and taken, so none is cleared unread.
      CREATE TABLE stale_marks (
        project_id integer NOT NULL,
        id bigint GENERATED ALWAYS AS IDENTITY,
        visitors integer[] NOT NULL,
        since bigint[] NOT NULL,
        first bigint[] NOT NULL,
        orders text[] NOT NULL,
        quarters bigint[] NOT NULL,
        PRIMARY KEY (project_id, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE stale_marks, failed_items, dropped_events, money_records, events, user_agents, seen_events,
        visitors, log_heads;
      DROP FUNCTION visitor_key, from_ms, to_ms;
    `);
  }
}
