/** The metrics and dimensions. Both report engines, the API validation and the UI are driven from here. */

/** What a stretch of time adds up to. Every metric is a function of these. */
export interface Totals {
  visitors: number;
  converting_visitors: number;
  pageviews: number;
  events: number;
  visits: number;
  bounces: number;
  visit_ms: number;
  conversions: number;
  /** In minor units of the site's currency, as is `unattributed_revenue`. */
  revenue: number;
  unattributed_revenue: number;
  scroll_sum: number;
  scroll_count: number;
}

export type MetricFormat = 'count' | 'percent' | 'money' | 'duration';

export interface MetricDefinition {
  label: string;
  format: MetricFormat;
  lowerIsBetter?: boolean;
  /** Money comes out in minor units. */
  compute: (totals: Totals) => number;
}

export const ratio = (dividend: number, divisor: number): number => (divisor === 0 ? 0 : dividend / divisor);

const metrics = {
  visitors: { label: 'Visitors', format: 'count', compute: (t) => t.visitors },
  pageviews: { label: 'Page views', format: 'count', compute: (t) => t.pageviews },
  events_count: { label: 'Events', format: 'count', compute: (t) => t.events },
  sessions: { label: 'Visits', format: 'count', compute: (t) => t.visits },
  bounce_rate: {
    label: 'Bounce rate',
    format: 'percent',
    lowerIsBetter: true,
    compute: (t) => 100 * ratio(t.bounces, t.visits),
  },
  session_time: {
    label: 'Session time',
    format: 'duration',
    compute: (t) => ratio(t.visit_ms, t.visits) / 1000,
  },
  conversions: { label: 'Conversions', format: 'count', compute: (t) => t.conversions },
  converting_visitors: {
    label: 'Converting visitors',
    format: 'count',
    compute: (t) => t.converting_visitors,
  },
  conversion_rate: {
    label: 'Conversion rate',
    format: 'percent',
    compute: (t) => 100 * ratio(t.conversions, t.visitors),
  },
  revenue: { label: 'Revenue', format: 'money', compute: (t) => t.revenue },
  revenue_per_visitor: {
    label: 'Revenue/visitor',
    format: 'money',
    compute: (t) => ratio(t.revenue, t.visitors),
  },
  avg_scroll_depth: {
    label: 'Scroll depth',
    format: 'percent',
    compute: (t) => ratio(t.scroll_sum, t.scroll_count),
  },
} satisfies Record<string, MetricDefinition>;

/** The metrics of a range. `live_visitors` is apart: it describes now, whatever the range. */
export type Metric = keyof typeof metrics;
export const METRICS: Record<Metric, MetricDefinition> = metrics;
export const METRIC_NAMES = Object.keys(METRICS) as Metric[];

/**
 * What carries a dimension's value:
 * - `arrival`: the visit, which takes it from its first page view;
 * - `visit`: the visit, from its whole course;
 * - `pageview`: each page view;
 * - `event`: each event. These rows count senders as visitors.
 */
export type DimensionScope = 'arrival' | 'visit' | 'pageview' | 'event';

export interface DimensionDefinition {
  label: string;
  scope: DimensionScope;
  /** How the UI labels the `null` row. */
  missing: string;
  /** The form that its values are stored in. A filter's values are brought into it. */
  form?: 'path' | 'lower' | 'upper';
}

const dimensions = {
  page: { label: 'Page', scope: 'pageview', missing: 'Unknown', form: 'path' },
  hostname: { label: 'Hostname', scope: 'pageview', missing: 'Unknown', form: 'lower' },
  entry_page: { label: 'Entry page', scope: 'visit', missing: 'Unknown', form: 'path' },
  exit_page: { label: 'Exit page', scope: 'visit', missing: 'Unknown', form: 'path' },
  exit_link: { label: 'Exit link', scope: 'visit', missing: 'No exit' },
  visitor_type: { label: 'Visitor type', scope: 'visit', missing: 'Unknown', form: 'lower' },
  referrer: { label: 'Referrer', scope: 'arrival', missing: 'Direct/None', form: 'lower' },
  channel: { label: 'Channel', scope: 'arrival', missing: 'Direct/None', form: 'lower' },
  channel_group: { label: 'Channel group', scope: 'arrival', missing: 'Unknown' },
  campaign: { label: 'Campaign', scope: 'arrival', missing: 'No campaign' },
  utm_source: { label: 'UTM Source', scope: 'arrival', missing: 'No source', form: 'lower' },
  utm_medium: { label: 'UTM Medium', scope: 'arrival', missing: 'No medium', form: 'lower' },
  utm_campaign: { label: 'UTM Campaign', scope: 'arrival', missing: 'No campaign', form: 'lower' },
  utm_term: { label: 'UTM Term', scope: 'arrival', missing: 'No keyword', form: 'lower' },
  utm_content: { label: 'UTM Content', scope: 'arrival', missing: 'No content', form: 'lower' },
  country: { label: 'Country', scope: 'arrival', missing: 'Unknown', form: 'upper' },
  region: { label: 'Region', scope: 'arrival', missing: 'Unknown' },
  city: { label: 'City', scope: 'arrival', missing: 'Unknown' },
  locale: { label: 'Locale', scope: 'arrival', missing: 'Unknown' },
  browser: { label: 'Browser', scope: 'arrival', missing: 'Unknown' },
  os: { label: 'OS', scope: 'arrival', missing: 'Unknown' },
  device: { label: 'Device', scope: 'arrival', missing: 'Unknown', form: 'lower' },
  device_model: { label: 'Device Model', scope: 'arrival', missing: 'Unknown' },
  screen: { label: 'Screen Size', scope: 'arrival', missing: 'Unknown', form: 'lower' },
  event_name: { label: 'Event', scope: 'event', missing: 'Unknown' },
  goal: { label: 'Goal', scope: 'event', missing: 'Unknown' },
} as const satisfies Record<string, DimensionDefinition>;

export type NamedDimension = keyof typeof dimensions;
export type PropertyDimension = `property:${string}`;
export type Dimension = NamedDimension | PropertyDimension;
export const DIMENSIONS: Record<NamedDimension, DimensionDefinition> = dimensions;
export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as NamedDimension[];

type Scoped<Scope extends DimensionScope> = {
  [Name in NamedDimension]: (typeof dimensions)[Name]['scope'] extends Scope ? Name : never;
}[NamedDimension];

const scoped = <Scope extends DimensionScope>(...scopes: Scope[]): Scoped<Scope>[] =>
  DIMENSION_NAMES.filter((name): name is Scoped<Scope> => scopes.includes(DIMENSIONS[name].scope as Scope));

export type ArrivalDimension = Scoped<'arrival'>;
export const ARRIVAL_DIMENSIONS = scoped('arrival');

/** Every dimension of which a visit has exactly one value. */
export type VisitDimension = Scoped<'arrival' | 'visit'>;
export const VISIT_DIMENSIONS = scoped('arrival', 'visit');

export const PROPERTY_PREFIX = 'property:';
export const isPropertyDimension = (name: string): name is PropertyDimension =>
  name.startsWith(PROPERTY_PREFIX) && name.length > PROPERTY_PREFIX.length;
export const isDimension = (name: string): name is Dimension =>
  Object.hasOwn(DIMENSIONS, name) || isPropertyDimension(name);
export const scopeOf = (dimension: Dimension): DimensionScope =>
  isPropertyDimension(dimension) ? 'event' : DIMENSIONS[dimension].scope;

export const GRANULARITIES = ['15min', 'hourly', 'daily', 'weekly', 'monthly'] as const;
export type Granularity = (typeof GRANULARITIES)[number];

export const FILTER_OPERATORS = ['is', 'is_not', 'contains', 'does_not_contain', 'regex'] as const;
export type FilterOperator = (typeof FILTER_OPERATORS)[number];

export interface Filter {
  dimension: Dimension;
  operator: FilterOperator;
  values: (string | null)[];
}

export const GOAL_OPERATORS = [
  ...FILTER_OPERATORS,
  'starts_with',
  'does_not_start_with',
  'ends_with',
  'is_blank',
  'is_not_blank',
] as const;
export type GoalOperator = (typeof GOAL_OPERATORS)[number];
