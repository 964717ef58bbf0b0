/** SQL for the sites that the rollup job has work in. `$1` is the time, in milliseconds. */
export const SITES_WITH_CHORES = `
  SELECT project_id FROM rebuilds
  UNION ALL SELECT project_id FROM zone_changes
  UNION ALL SELECT project_id FROM replays WHERE finished_at IS NULL AND due_at <= now()
  UNION ALL SELECT project_id FROM rollup_totals WHERE seal_at <= from_ms($1)`;

export const SITES_WITH_WORK = `
  SELECT project_id FROM stale_marks UNION ALL SELECT project_id FROM stale_quarters UNION ALL ${SITES_WITH_CHORES}`;
