import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  evaluate,
  readProblem,
  readSolution,
  solve,
  type LinearProblem,
  type RoutingProblem,
} from '../../index.js';
import { expectNear, optimal, relativeError } from '../support/results.js';

interface Case {
  file: string;
  kind?: string;
  solution?: string;
  expect: {
    error?: true;
    line?: number;
    status?: string[];
    objective?: number;
    duals?: number[];
    feasible?: boolean;
    reasons?: string[];
    unassigned?: string[];
  };
}

/** The shared index expects these to be refused. The objectives with logic are SCIP's, and the last is the least of a² − 6a. */
const SUPPORTED_SINCE: Record<string, Case['expect'] | undefined> = {
  'unsupported-sos-section.mps': { status: ['optimal'], objective: -12 },
  'unsupported-indicator-row.lp': { status: ['optimal'], objective: 18 },
  'unsupported-quadratic-objective.mps': { status: ['optimal'], objective: -9 },
};

describe.each(['cases', 'faults/linear', 'faults/routing', 'faults/vroom'])(
  'the shared inputs in %s',
  (name) => {
    const folder = new URL(`../../../shared/${name}/`, import.meta.url);
    const index = new URL('expected.json', folder);
    if (!existsSync(index)) return it.skip(`are skipped: ../shared/${name} is absent`);
    const cases = JSON.parse(readFileSync(index, 'utf8')) as Case[];

    it.each(cases)('$file', async ({ file, kind, solution, expect: expected }) => {
      const { error, line, status, objective, duals, reasons, unassigned } =
        SUPPORTED_SINCE[file] ?? expected;
      const reading = readProblem(new URL(file, folder));
      if (error) return expect(reading).rejects.toMatchObject({ code: 'InputError', ...(line && { line }) });
      if (solution) {
        const problem = (await reading) as LinearProblem;
        const point = await readSolution(new URL(solution, folder), problem);
        return expect(await evaluate(problem, point)).toMatchObject(expected);
      }
      if ((await reading).kind === 'routing') {
        const result = await solve((await reading) as RoutingProblem, { timeLimitSeconds: 0.5 });
        expect(status).toContain(result.status);
        if (objective !== undefined) expect(result.objective).toBeCloseTo(objective, 6);
        if (reasons) expect(result.unassigned.map(({ reason }) => reason)).toEqual(reasons);
        if (unassigned) expect(result.unassigned.map(({ id }) => id)).toEqual(unassigned);
        return;
      }
      for (const solvers of kind === 'lp' ? [undefined, ['pdlp']] : [undefined]) {
        const result = await solve((await reading) as LinearProblem, { solvers });
        expect(status).toContain(result.status);
        if (objective !== undefined)
          expect(relativeError(optimal(result).objective, objective)).toBeLessThan(1e-5);
        if (duals) expectNear(optimal(result).duals, duals, 3);
      }
    });
  },
);
