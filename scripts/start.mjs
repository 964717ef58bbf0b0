// `npm start`
import { runCli } from './lib/cli.mjs';
import { script } from './lib/script.mjs';

script(() => runCli(['start', ...process.argv.slice(2)]));
