import { QUESTION_NAMES, QUESTIONS, timeQuestion, type Engine } from '../questions';
import type { Run } from './run';
import { describeTiming } from '../timing';

const BUDGET_SECONDS = 5;

/** Times each question on one engine, and keeps the figures under its name. */
export async function timeEngine(
  run: Run,
  name: string,
  engine: Engine,
  questions = QUESTION_NAMES,
): Promise<void> {
  const all = (run.results.asked ??= {});
  all[name] = {};
  for (const question of questions) {
    const label = `${name}: ${QUESTIONS[question].label}`;
    await run.attempt(label, async () => {
      const asked = await timeQuestion(engine, question, run.lasting(BUDGET_SECONDS));
      all[name]![question] = asked;
      run.say(label, describeTiming(asked));
    });
  }
}
