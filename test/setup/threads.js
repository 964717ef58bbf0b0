// Lets a thread that the server starts load TypeScript, which the built server never needs.
const threads = require('node:worker_threads');

if (threads.isMainThread) {
  threads.Worker = class extends threads.Worker {
    constructor(file, options) {
      super(file, `${file}`.endsWith('.ts') ? { ...options, execArgv: ['--require', __filename] } : options);
    }
  };
} else {
  const [[, options]] = Object.values(require('../../jest.config').transform);
  require.extensions['.ts'] = (module, filename) =>
    module._compile(require('@swc/core').transformFileSync(filename, options).code, filename);
}
