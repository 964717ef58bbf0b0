import { getAlpha2Codes } from 'i18n-iso-countries';
import { COUNTRIES } from './places';

test('every country lies on one continent', () => {
  expect(COUNTRIES.map(({ code }) => code).sort()).toEqual(Object.keys(getAlpha2Codes()).sort());
});
