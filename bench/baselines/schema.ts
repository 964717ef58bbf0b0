/** The two tables that every baseline has. An event repeats its visit's source, place and device. */
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';

export const SITE_ID = 1;

export type ColumnType = 'small' | 'big' | 'date' | 'label' | 'text';
export type Columns = Record<string, ColumnType>;

/** `time` is in milliseconds since 1970, and `day` is its date in the site's zone. */
export const TABLES = {
  events: {
    site_id: 'small',
    day: 'date',
    time: 'big',
    visitor: 'big',
    /** 0 outside any visit. */
    visit: 'big',
    name: 'label',
    page: 'label',
    hostname: 'label',
    properties: 'text',
    ...Object.fromEntries(ARRIVAL_DIMENSIONS.map((name) => [name, 'label' as const])),
  },
  /** `visitor` and `device` are those of the visit that earned it: 0 and none if no visit did. */
  payments: { site_id: 'small', day: 'date', time: 'big', visitor: 'big', cents: 'big', device: 'label' },
} satisfies Record<string, Columns>;

export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

export const columnList = (table: TableName, types: Record<ColumnType, string>): string =>
  Object.entries<ColumnType>(TABLES[table])
    .map(([name, type]) => `${name} ${types[type]}`)
    .join(', ');
