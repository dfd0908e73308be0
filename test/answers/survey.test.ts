import { expect, it } from 'vitest';
import { contendersFor } from './contenders.js';
import { statusOf } from './judge.js';
import { integerKinds, linearKinds } from './kinds.js';
import { Reference } from './reference.js';
import { examine, trialOf } from './survey.js';
import { Tally } from './tally.js';

/** Half are LPs. By default each kind meets each variant at least once. */
const PROBLEMS = Number(process.env.INCUMBENT_TEST_RUNS ?? 200);
/** Giving up is no wrong answer, so this keeps a solver from passing by saying nothing. */
const LEAST_SETTLED = 0.9;

it.concurrent.each([
  ['LP', linearKinds],
  ['MIP', integerKinds],
] as const)('gives no wrong answer to a seeded %s or its variant', { timeout: 0 }, async (family, kinds) => {
  const [reference, contenders] = [new Reference(), contendersFor(family)];
  const [drawn, answered] = [new Tally(), new Tally()];
  const faults: string[] = [];
  for (let seed = 0; seed < PROBLEMS / 2; seed++) {
    const trial = trialOf(kinds, seed);
    const [given] = trial.forms;
    const opinion = await reference.opinionOf(given);
    drawn.add(trial.kind, statusOf(given));
    drawn.add(trial.kind, `HiGHS: ${opinion}`);
    drawn.add('all', `HiGHS: ${opinion}`);
    for (const [name, options] of Object.entries(contenders)) {
      for (const finding of await examine(trial, options)) {
        answered.add(name, finding.result.status);
        for (const fault of finding.faults) {
          faults.push(`${name}: ${fault}`);
          console.error(faults.at(-1)); // A long run shows it at once.
        }
      }
    }
  }
  await reference.close();
  if (process.env.INCUMBENT_TEST_RUNS) for (const { counts } of [drawn, answered]) console.table(counts);

  expect(faults).toEqual([]);
  expect(drawn.shareOf('all', ['HiGHS: agrees'])).toBeGreaterThan(LEAST_SETTLED);
  for (const name of Object.keys(contenders)) {
    if (name === 'feasibility-jump')
      expect(answered.shareOf(name, ['optimal', 'feasible'])).toBeGreaterThan(0.3);
    else
      expect(answered.shareOf(name, ['optimal', 'infeasible', 'unbounded'])).toBeGreaterThan(LEAST_SETTLED);
  }
});
