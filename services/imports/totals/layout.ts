/** What the columns of a table of daily totals mean. Plausible's, Google's reports' and the Data API's names are here. */
import type { NamedDimension } from '../../../shared/catalogue';
import { LIMITS } from '../../../shared/limits';
import { normalisePage } from '../../../shared/page';
import { cutTo } from '../../database/storable';
import { readLocale } from '../../enrich/steps/locale';
import { Column, type Kind } from '../../files/column';
import { COUNT, SECONDS, SHARE } from '../../files/kinds';
import { isBlank } from '../../files/numbers';
import type { Row } from '../../files/table';
import { PAGEVIEW } from '../../log/tables';
import { WHOLE_SITE, type Figures, type Values } from '../../reports/imported/figures';
import { SECOND } from '../../time/span';
import { columnOf } from '../export-files';
import { browserNamed, countryNamed, deviceNamed, known, systemNamed } from '../names';
import { trafficValues, type Traffic } from './traffic-values';

export type Tool = 'plausible' | 'google';
type Measure = keyof typeof KINDS;
type Keys<Name extends string> = Partial<Record<Name, string>>;

const KINDS = {
  visitors: COUNT,
  pageviews: COUNT,
  visits: COUNT,
  events: COUNT,
  bounces: COUNT,
  engaged: COUNT,
  bounce_rate: SHARE,
  engagement_rate: SHARE,
  seconds: COUNT,
  mean_seconds: SECONDS,
} satisfies Record<string, Kind<number>>;

interface Vocabulary {
  measures: Keys<Measure>;
  dimensions: Keys<NamedDimension>;
  traffic: Keys<keyof Traffic | 'source_medium'>;
  /** Columns that split a day's figures by something that Footfall keeps no totals of. */
  unkept: string;
}

/** Each is a list of `keyOf` names, the preferred one first. */
const VOCABULARIES: Record<Tool, Vocabulary> = {
  plausible: {
    measures: {
      visitors: 'visitors',
      pageviews: 'pageviews',
      visits: 'visits entrances exits',
      events: 'events',
      bounces: 'bounces',
      seconds: 'visitduration',
    },
    // Its cities are numbers of a gazetteer, and its hostname is any one on which the page was seen.
    dimensions: {
      page: 'page',
      entry_page: 'entrypage',
      exit_page: 'exitpage',
      country: 'country',
      region: 'region',
      device: 'device',
      browser: 'browser',
      os: 'operatingsystem',
      event_name: 'name',
    },
    traffic: {
      source: 'source',
      referrer: 'referrer',
      utm_source: 'utmsource',
      medium: 'utmmedium',
      campaign: 'utmcampaign',
      term: 'utmterm',
      content: 'utmcontent',
    },
    unkept: 'property',
  },
  google: {
    measures: {
      visitors: 'totalusers activeusers users',
      pageviews: 'views screenpageviews pageviews',
      visits: 'sessions',
      events: 'eventcount',
      bounces: 'bounces',
      engaged: 'engagedsessions',
      bounce_rate: 'bouncerate',
      engagement_rate: 'engagementrate',
      mean_seconds: 'averagesessionduration averageengagementtimepersession',
    },
    dimensions: {
      page: 'pagepath pagepathandscreenclass pagepathquerystring pagepathquerystringandscreenclass',
      hostname: 'hostname',
      entry_page: 'landingpage landingpagequerystring',
      channel_group:
        'sessiondefaultchannelgroup sessionprimarychannelgroupdefaultchannelgroup sessionprimarychannelgroup',
      country: 'countryid country',
      region: 'region',
      city: 'city towncity',
      locale: 'languagecode',
      device: 'devicecategory',
      browser: 'browser',
      os: 'operatingsystem',
      screen: 'screenresolution',
      visitor_type: 'newvsreturning newreturning',
      event_name: 'eventname',
    },
    traffic: {
      source: 'sessionsource',
      medium: 'sessionmedium',
      source_medium: 'sessionsourcemedium',
      campaign: 'sessioncampaignname sessioncampaign',
      term: 'sessionmanualterm',
      content: 'sessionmanualadcontent',
    },
    unkept: 'pagetitle pagetitleandscreenclass pagetitleandscreenname language hour',
  },
};

export const measureKeys = (tool: Tool): string[] =>
  Object.values(VOCABULARIES[tool].measures).join(' ').split(' ');

/** Google's name for the rows that it has folded together. It stays a row, so that the figures add up. */
const OTHER = '(other)';

function valueOf(dimension: NamedDimension, text: string, hashRouting: boolean): string | null {
  if (dimension === 'country') return countryNamed(text);
  if (text === OTHER) return OTHER;
  if (known(text) === null) return null;
  switch (dimension) {
    case 'page':
    case 'entry_page':
    case 'exit_page':
      return cutTo(LIMITS.pageLength, normalisePage(text, hashRouting));
    case 'browser':
      return browserNamed(text);
    case 'os':
      return systemNamed(text);
    case 'device':
      return deviceNamed(text);
    case 'locale':
      return readLocale(text);
    case 'event_name':
      return text === 'page_view' ? PAGEVIEW : known(text);
    case 'hostname':
    case 'screen':
    case 'visitor_type':
      return known(text.toLowerCase());
    default:
      return known(text);
  }
}

function found<Name extends string>(header: Row, keys: Keys<Name>): [Name, number][] {
  return (Object.entries(keys) as [Name, string][]).flatMap(([name, list]): [Name, number][] => {
    const index = columnOf(header, list.split(' '));
    return index === undefined ? [] : [[name, index]];
  });
}

export class Layout {
  /** The table splits its days by something that is not kept, so its rows are neither totals nor a breakdown. */
  readonly isUnkept: boolean;
  readonly isWholeSite: boolean;
  readonly hasFigures: boolean;
  /** The last column of figures. */
  readonly needed: number;
  private readonly measures: [Measure, Column<number>][];
  private readonly dimensions: [NamedDimension, number][];
  private readonly traffic: [keyof Traffic | 'source_medium', number][];

  constructor(
    tool: Tool,
    header: Row,
    private readonly hashRouting: boolean,
  ) {
    const { measures, dimensions, traffic, unkept } = VOCABULARIES[tool];
    this.measures = found(header, measures).map(([name, index]) => [name, new Column(index, KINDS[name])]);
    this.dimensions = found(header, dimensions);
    this.traffic = found(header, traffic);
    const isSplit = this.dimensions.length + this.traffic.length > 0;
    this.isUnkept = !isSplit && columnOf(header, unkept.split(' ')) !== undefined;
    this.isWholeSite = !isSplit && !this.isUnkept;
    this.hasFigures = this.measures.some(([name]) =>
      ['visitors', 'pageviews', 'visits', 'events'].includes(name),
    );
    this.needed = Math.max(0, ...this.measures.map(([, { index }]) => index));
  }

  hasNumbers(row: Row): boolean {
    return this.measures.some(([, column]) => row.at(column.index).text !== '' && column.canRead(row));
  }

  /** A spreadsheet's subtotal stands under the day that it sums. */
  isSubtotal(row: Row): boolean {
    return [...this.dimensions, ...this.traffic].some(([, index]) =>
      /^(Totals?|Subtotal)$/.test(row.at(index).text),
    );
  }

  /** What the row is taken to say, where it does not say it. */
  guessIn(row: Row, values: Values): string | undefined {
    if (this.measures.some(([, { index }]) => isBlank(row.at(index).text)))
      return 'A figure that is blank counts as 0';
    const { text } = row.at(this.dimensions.find(([name]) => name === 'country')?.[1]);
    if (values.country === null && known(text) && !/^(zz|\(other\))$/i.test(text))
      return 'A country that Footfall does not know counts as Unknown';
    return undefined;
  }

  figures(row: Row): Figures {
    const read: Partial<Record<Measure, number>> = {};
    for (const [name, column] of this.measures) read[name] = column.read(row);
    const {
      visitors,
      pageviews,
      visits,
      events,
      engaged,
      bounce_rate,
      engagement_rate,
      seconds,
      mean_seconds,
    } = read;
    const figures: Figures = { visitors, pageviews, visits, events };
    if (visits === undefined) return figures;
    const ofVisits = (rate: number | undefined): number | undefined => rate && Math.round(rate * visits);
    const stayed = engaged ?? ofVisits(engagement_rate);
    figures.bounces =
      read.bounces ?? (stayed === undefined ? ofVisits(bounce_rate) : Math.max(0, visits - stayed));
    const ms = seconds === undefined ? ofVisits(mean_seconds && mean_seconds * SECOND) : seconds * SECOND;
    figures.visit_ms = ms && Math.min(ms, Number.MAX_SAFE_INTEGER);
    return figures;
  }

  values(row: Row): Values {
    if (this.isWholeSite) return { [WHOLE_SITE]: null };
    const traffic: Traffic = {};
    for (const [name, index] of this.traffic) {
      const { text } = row.at(index);
      if (name !== 'source_medium') traffic[name] = text;
      else [traffic.source = '', traffic.medium = ''] = text.split(' / ');
    }
    const values = this.traffic.length > 0 ? trafficValues(traffic) : {};
    for (const [name, index] of this.dimensions)
      values[name] = valueOf(name, row.at(index).text, this.hashRouting);
    return values;
  }
}
