// Jest loads every module anew for each test file, which for this server takes seconds. Here Node loads the
// packages and the server, once for each worker. Tests and all other code are still loaded for each file.
// So `jest.mock` cannot reach into the server. `jest.spyOn` can, and is undone when its file ends.
const { createRequire } = require('node:module');
const { dirname, isAbsolute, relative, resolve, sep } = require('node:path');
const { compileFunction } = require('node:vm');
const { default: Runtime } = require('jest-runtime');
const { cheapenPasswords } = require('./cheap-passwords');
require('./threads');

const ROOT = resolve(__dirname, '../..');
const SERVER_FOLDERS = ['services', 'shared', 'migrations'];

const isPackage = (name) => !name.startsWith('.') && !isAbsolute(name);
const isServer = (from, name) =>
  !isPackage(name) && SERVER_FOLDERS.includes(relative(ROOT, resolve(dirname(from), name)).split(sep)[0]);

/**
 * Stands in for the AsyncLocalStorage by which Jest knows the running test. That one slows every promise of the
 * worker, and more so with each file. This one is right as long as no test is `concurrent`.
 */
class RunningTest {
  #store;
  getStore = () => this.#store;

  async run(store, work) {
    const outer = this.#store;
    this.#store = store;
    try {
      return await work();
    } finally {
      this.#store = outer;
    }
  }
}

/** By path. A module that runs again keeps the machine code of its earlier runs. */
const compiled = new Map();
let earlierSourceMaps = [];

module.exports = class WorkerRuntime extends Runtime {
  constructor(...args) {
    super(...args);
    for (const [path, map] of earlierSourceMaps) this.getSourceMaps().set(path, map);

    require.extensions['.ts'] = (module, path) => {
      module._compile(this.transformCache.transform(path), path);
      cheapenPasswords(module);
    };
    this.executor.compile = (source, filename) => {
      if (compiled.get(filename)?.source !== source) {
        const run = compileFunction(source, this.executor.injectedModuleParameters, { filename });
        compiled.set(filename, { source, run });
      }
      return compiled.get(filename).run;
    };
  }

  requireModule(from, name, options, isActual) {
    if (name === 'node:async_hooks' && from.includes('jest-circus'))
      return { AsyncLocalStorage: RunningTest };
    const isForNode = name && !options?.isInternalModule && (isPackage(name) || isServer(from, name));
    return isForNode ? createRequire(from)(name) : super.requireModule(from, name, options, isActual);
  }

  setMock(from, name, ...rest) {
    if (isServer(from, name)) throw new Error(`jest.mock cannot replace ${name}. Use jest.spyOn.`);
    super.setMock(from, name, ...rest);
  }

  /** `process` is the real one, and keeps its own. */
  installGetBuiltinModule() {}

  teardown() {
    earlierSourceMaps = [...this.getSourceMaps()];
    super.teardown();
  }
};
