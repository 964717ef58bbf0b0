// For a run without the `app` project, whose `npm start` builds by itself.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export default function build() {
  const code = "import { build } from './scripts/lib/build.mjs'; await build();";
  execFileSync(process.execPath, ['--input-type=module', '-e', code], {
    cwd: join(__dirname, '../..'),
    stdio: 'inherit',
  });
}
