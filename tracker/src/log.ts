/** Console output. */
import { stored } from './storage';

export const log = (...details: unknown[]): void => console.info('Footfall:', ...details);

export const debug = (...details: unknown[]): void => {
  if (stored('debug') == 'true') log(...details);
};
