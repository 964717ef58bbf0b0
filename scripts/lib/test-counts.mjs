// Turns the runners' JSON reports into counts.

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

/** A file that cannot even load counts as a failure. @param {any} report @returns {Counts} */
export const jestCounts = (report) => ({
  passed: report.numPassedTests,
  failed: report.numFailedTests + report.numRuntimeErrorTestSuites,
  skipped: report.numPendingTests + report.numTodoTests,
});

/** So does an error outside any test, and a test that passed only when retried. @param {any} report @returns {Counts} */
export const playwrightCounts = ({ stats, errors }) => ({
  passed: stats.expected,
  failed: stats.unexpected + stats.flaky + errors.length,
  skipped: stats.skipped,
});

/**
 * A runner that failed or left no report has at least one failure, whatever it counted.
 * @param {{ ok: boolean, counts: Counts | null }[]} runs
 * @returns {Counts}
 */
export function total(runs) {
  const sum = { passed: 0, failed: 0, skipped: 0 };
  for (const { ok, counts } of runs) {
    sum.passed += counts?.passed ?? 0;
    sum.failed += Math.max(counts?.failed ?? 1, ok ? 0 : 1);
    sum.skipped += counts?.skipped ?? 0;
  }
  return sum;
}
