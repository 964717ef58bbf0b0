#!/usr/bin/env node
// The `footfall` command.
import { runCli } from './lib/cli.mjs';
import { script } from './lib/script.mjs';

script(() => runCli(process.argv.slice(2)));
