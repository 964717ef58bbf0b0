/** What another tool says of a day. */
import type { NamedDimension } from '../../../shared/catalogue';

export const FIGURES = ['visitors', 'pageviews', 'visits', 'bounces', 'visit_ms', 'events'] as const;
export type Figure = (typeof FIGURES)[number];
export type Figures = Partial<Record<Figure, number>>;

/** The dimension of the whole site's figures. */
export const WHOLE_SITE = '';
export type ImportedDimension = NamedDimension | typeof WHOLE_SITE;

/** A row's value in each dimension that it speaks of. */
export type Values = Partial<Record<ImportedDimension, string | null>>;
