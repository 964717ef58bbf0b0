import { launchOptions, onPath } from '../../bench/chromium';

export const testLaunchOptions = {
  // The same engine without the browser around it, which costs more than a short test does.
  executablePath: onPath('chromium-headless-shell') ?? launchOptions.executablePath,
  args: [
    ...launchOptions.args,
    // No page lives long enough to repay V8's optimising compilers, or frequent garbage collection.
    '--js-flags=--max-opt=1 --min-semi-space-size=32 --no-flush-bytecode',
  ],
};
