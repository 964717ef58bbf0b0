// One order for every run, in which the long files start early, so that the workers end together.
const { default: Sequencer } = require('@jest/test-sequencer');

/** These are short to read and long to run. Each starts processes of its own, so they are kept apart. */
const WITH_PROCESSES = /(cluster.\w[\w-]*|commands?|releases.\w+|outside-checks)\.test\.ts$/;
const SPACING = 4;

const sizeOf = ({ path, context }) => context.hasteFS.getSize(path);
const isApi = ({ path }) => /test.api./.test(path);

module.exports = class LongFirst extends Sequencer {
  sort(tests) {
    const all = tests.toSorted((a, b) => isApi(b) - isApi(a) || sizeOf(b) - sizeOf(a));
    const order = all.filter(({ path }) => !WITH_PROCESSES.test(path));
    all
      .filter(({ path }) => WITH_PROCESSES.test(path))
      .forEach((test, index) => order.splice(index * SPACING, 0, test));
    return order;
  }
};
