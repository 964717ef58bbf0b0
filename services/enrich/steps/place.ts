/** The `country`, `region` and `city` dimensions. */
import type { Place } from '../enriched';

export const NOWHERE: Place = Object.freeze({ country: null, region: null, city: null });

export const readPlace = (ip: string | null, locate: (ip: string) => Place): Place =>
  ip ? locate(ip) : NOWHERE;
