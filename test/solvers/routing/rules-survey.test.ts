/** The rules for fleets against an exact method. INCUMBENT_TEST_RUNS=5000 prints a table. */
import { expect, it } from 'vitest';
import { evaluate, InputError, ruinRecreate, solve } from '../../../index.js';
import {
  caseWithRules,
  judge,
  optimumUnderRules,
  overcommitted,
  RULES,
  type Verdict,
} from '../../support/routing-rules.js';

const LONG_RUN = process.env.INCUMBENT_TEST_RUNS;
const PROBLEMS = Number(LONG_RUN ?? 8 * RULES.length);
const LIMIT = { timeLimitSeconds: Infinity, iterationLimit: 2000, threads: 1 };
const CALLS = { byDefault: {}, bySearch: { solvers: [ruinRecreate({ exact: false })] } };

type Entry = Verdict & { seed: number; call: string };

const seedsOf = (entries: Entry[], holds: (entry: Entry) => boolean) =>
  entries.filter(holds).map(({ seed }) => seed);

function tally(entries: Entry[]) {
  return {
    count: entries.length,
    proved: entries.filter(({ isProved }) => isProved).length,
    missed: seedsOf(entries, ({ isOptimum }) => !isOptimum),
    leftOut: seedsOf(entries, ({ leavesOut }) => leavesOut),
    mistimed: seedsOf(entries, ({ isMistimed }) => isMistimed),
  };
}

/** Relations that are drawn at random may contradict each other, and locked stops may take a forbidden arc. */
function unlessContradictory(error: unknown): undefined {
  if (error instanceof InputError && /^relations\[|\.locked$/.test(error.path ?? '')) return undefined;
  throw error;
}

it(
  'gives valid plans and true proofs, and nearly always the optimum',
  { timeout: 1000 * PROBLEMS },
  async () => {
    const entries: Entry[] = [];
    for (let seed = 0; seed < PROBLEMS; seed++) {
      const given = caseWithRules(seed);
      const optimum = optimumUnderRules(given);
      for (const [call, options] of Object.entries(CALLS)) {
        const result = await solve(given.problem, { ...given.options, ...LIMIT, ...options }).catch(
          unlessContradictory,
        );
        if (result) entries.push({ seed, call, ...(await judge(given, result, optimum)) });
      }
    }
    expect
      .soft(entries.flatMap(({ seed, call, faults }) => faults.map((it) => `seed ${seed}, ${call}: ${it}`)))
      .toEqual([]);
    for (const call of Object.keys(CALLS)) {
      const counts = tally(entries.filter((entry) => entry.call === call));
      if (LONG_RUN) console.log(call, counts);
      expect.soft(counts.count).toBeGreaterThan(0.9 * PROBLEMS);
      expect.soft(counts.missed.length).toBeLessThanOrEqual(PROBLEMS / 30);
      expect.soft(counts.leftOut.length).toBeLessThanOrEqual(PROBLEMS / 100);
    }
  },
);

it(
  'makes locked stops whatever rules they break, and nothing else breaks one',
  { timeout: 1000 * PROBLEMS },
  async () => {
    const faults: string[] = [];
    let excused = 0;
    for (let seed = 0; seed < PROBLEMS; seed++) {
      const { problem, options } = overcommitted(caseWithRules(seed));
      const result = await solve(problem, { ...options, ...LIMIT, iterationLimit: 200 }).catch(
        unlessContradictory,
      );
      if (!result) continue;
      const { violations, objective } = await evaluate(problem, result);
      excused += Number(violations.some(({ allowed }) => allowed));
      const own = [
        ...violations
          .filter(({ kind, allowed }) => kind !== 'unserved' && !allowed)
          .map(({ message }) => message),
        ...result.warnings.filter((warning) => /check|fail/.test(warning)),
        ...(Math.abs(objective - result.objective) > 1e-4
          ? [`evaluate gives ${objective}, not ${result.objective}`]
          : []),
      ];
      faults.push(...own.map((fault) => `seed ${seed}: ${fault}`));
    }
    expect(faults).toEqual([]);
    expect(excused).toBeGreaterThan(PROBLEMS / 4);
  },
);
