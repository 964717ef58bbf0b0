const names = new Intl.DisplayNames('en', { type: 'region' });

/** In English. Anything but a two-letter code stays as it is. */
export const countryName = (code: string): string => (/^[A-Z]{2}$/.test(code) && names.of(code)) || code;
