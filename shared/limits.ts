/** Every stated limit. `docs/api.md` lists them for users. */
export const LIMITS = {
  eventNameLength: 100,
  propertiesPerEvent: 50,
  propertiesBytes: 10 * 1024,
  propertiesDepth: 10,
  urlLength: 8192,
  idLength: 512,
  eventsPerBatch: 1000,
  pageLength: 2048,
  dimensionLength: 255,
  bodyBytes: 1024 * 1024,
  beaconBytes: 64 * 1024,
  batchBytes: 32 * 1024 * 1024,
  eventsPerVisitorMinute: 60,
  keysPerSite: 20,
  keyReadsPerMinute: 60,
  keyReadsPerDay: 10_000,
  amount: 1e12,
  passwordMinLength: 8,
  passwordMaxLength: 256,
  buckets: 5000,
  breakdownRows: 1000,
  filters: 20,
  filterValues: 100,
  patternLength: 500,
  goalsPerSite: 200,
  additionalDomains: 100,
} as const;

export const LIVE_WINDOW_SECONDS = 120;

/** Where All time begins, unless a site has older history. */
export const ALL_TIME_FROM = '2020-01-01';
