/** The black-box checks and public test data live beside the checkout. Without them their tests skip. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export const sharedPath = (path: string) => resolve(__dirname, '../../../shared', path);

export function describeWithShared(path: string) {
  if (existsSync(sharedPath(path))) return describe;
  console.warn(`Skipped: ../shared/${path} is absent.`);
  return describe.skip;
}
