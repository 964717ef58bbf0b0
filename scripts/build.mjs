// `npm run build`
import { build } from './lib/build.mjs';
import { install } from './lib/install.mjs';
import { progress, script } from './lib/script.mjs';

script(async () => {
  await install();
  await build();
  progress('The build in dist/ is up to date');
});
