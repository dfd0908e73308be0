import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readProblem, solve, type LinearProblem, type RoutingProblem } from '../../index.js';
import { expectNear, optimal, relativeError } from '../support/results.js';

const folder = new URL('../../../shared/cases/', import.meta.url);
const index = new URL('expected.json', folder);

interface Case {
  file: string;
  kind: string;
  expect: { error?: true; line?: number; status?: string[]; objective?: number; duals?: number[] };
}

describe('the shared input cases', () => {
  if (!existsSync(index)) return it.skip('are skipped: ../shared/cases is absent');
  const cases = JSON.parse(readFileSync(index, 'utf8')) as Case[];

  it.each(cases)('$file', async ({ file, kind, expect: { error, line, status, objective, duals } }) => {
    const reading = readProblem(new URL(file, folder));
    if (error) return expect(reading).rejects.toMatchObject({ code: 'InputError', ...(line && { line }) });
    if (kind === 'routing') {
      const result = await solve((await reading) as RoutingProblem, { timeLimitSeconds: 0.5 });
      expect(status).toContain(result.status);
      if (objective !== undefined) expect(result.objective).toBeCloseTo(objective, 6);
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
});
