// How the benchmark and the browser tests launch Chromium.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));

export const launchOptions = {
  // Without one, Playwright uses its own download.
  executablePath: onPath('chromium') ?? onPath('google-chrome'),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
};
