// Gives each test file the worker's own globals, where Jest would make new ones. See runtime.js.
const { LegacyFakeTimers, ModernFakeTimers } = require('@jest/fake-timers');
const { ModuleMocker } = require('jest-mock');

/** What Jest keeps among the globals for one file, and would take up again in the next. */
const FILE_STATE = ['EVENT_HANDLERS', 'TEST_TIMEOUT_SYMBOL'].map((name) => Symbol.for(name));
/** A command that a test runs leaves its listeners for the end of the process. They would swallow Ctrl-C. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

module.exports = class WorkerEnvironment {
  global = globalThis;
  moduleMocker = new ModuleMocker(globalThis);
  /** Jest replaces these two for each file. */
  #own = { console, exit: process.exit };
  #listeners = SIGNALS.flatMap((signal) => process.listeners(signal));

  constructor({ projectConfig: config }) {
    const { global, moduleMocker } = this;
    this.fakeTimers = new LegacyFakeTimers({ config, global, moduleMocker });
    this.fakeTimersModern = new ModernFakeTimers({ config, global });
  }

  exportConditions = () => ['node', 'node-addons'];
  getVmContext = () => null;

  async setup() {}

  async teardown() {
    this.fakeTimersModern.dispose();
    globalThis.console = this.#own.console;
    process.exit = this.#own.exit;
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal))
        if (!this.#listeners.includes(listener)) process.off(signal, listener);
    }
    for (const key of FILE_STATE) delete globalThis[key];
  }
};
