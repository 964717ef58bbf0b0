/** Apart from the schemas, so that the app can read them without loading a validator. */
export const NOTE_LIMITS = {
  textLength: 500,
  perSite: 1000,
  firstDate: '2000-01-01',
  lastDate: '2199-12-31',
} as const;
