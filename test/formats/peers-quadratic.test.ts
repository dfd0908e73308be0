/** Quadratic objectives pass between our files and those of HiGHS and SCIP. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { evaluate, readProblem, readSolution, writeProblem, type LinearProblem } from '../../index.js';
import { fileWith, folder } from './mps-files.js';
import { describeWithPeers, solveWith } from './peers.js';
import { bowl, BOWL_OPTIMUM, entriesOf } from './quadratic-files.js';

const negated = (values: ArrayLike<number>) => Array.from(values, (value) => 0 - value);
const dome: LinearProblem = {
  ...bowl,
  sense: 'maximize',
  objective: negated(bowl.objective),
  offset: -bowl.offset,
  quadratic: { ...bowl.quadratic, values: negated(bowl.quadratic.values) },
};

async function written(problem: LinearProblem, extension: string): Promise<string> {
  const file = fileWith('', extension);
  await writeProblem(file, problem);
  return file;
}

async function expectOptimum(peer: 'highs' | 'scip', file: string, optimum: number): Promise<void> {
  const [answer, problem] = [solveWith(peer, file), await readProblem(file)];
  const text = readFileSync(answer, 'utf8');
  const context = `${peer} wrote\n${text}\nfor\n${readFileSync(file, 'utf8')}`;
  expect(Number(/objective(?: value:)?\s+(\S+)/i.exec(text)?.[1]), context).toBeCloseTo(optimum, 3);
  const found = await evaluate(problem, await readSolution(answer, problem), { tolerance: 1e-4 });
  expect(found, context).toMatchObject({ feasible: true, objective: expect.closeTo(optimum, 3) });
}

describeWithPeers('a quadratic objective', () => {
  describe.each(['.lp', '.mps'])('in %s', (extension) => {
    test.each(['highs', 'scip'] as const)('has its optimum in %s, in either sense', async (peer) => {
      await expectOptimum(peer, await written(bowl, extension), BOWL_OPTIMUM);
      await expectOptimum(peer, await written(dome, extension), -BOWL_OPTIMUM);
    });

    test.each([
      ['QUADOBJ', 'QMATRIX', 'ENDATA'],
      ['1', 'e1', 'obj'],
      ['w[1]', 'crème', 'RHS'],
      ['$a', 'BOUNDS', 'n'.repeat(150)],
    ])('has it with the variables %s and %s', async (...variableNames) => {
      const file = await written({ ...bowl, variableNames }, extension);
      for (const peer of ['highs', 'scip'] as const) await expectOptimum(peer, file, BOWL_OPTIMUM);
    });

    test('has it in SCIP beside integers and logic', async () => {
      const logic: LinearProblem['logic'] = [
        { type: 'sos1', name: 'one', columns: [0, 1] },
        { type: 'orZero', column: 0 },
      ];
      const problem = { ...bowl, lower: [1, 0, -9], upper: [9, 9, 9], integer: [1, 0, 0], logic };
      // At (0, 3, −1.5), which beats the 4 of (1, 0, 0).
      await expectOptimum('scip', await written(problem, extension), -1.25);
    });

    test('is read as HiGHS writes it', async () => {
      const [ours, theirs] = [await written(dome, '.mps'), fileWith('', extension)];
      execFileSync('highs', [ours, '--write_model_file', theirs], { cwd: folder });
      const [given, found] = [await readProblem(ours as 'a.mps'), await readProblem(theirs as 'a.mps')];
      expect(entriesOf(found)).toEqual(entriesOf(given));
      expect([found.sense, found.offset]).toEqual(['maximize', dome.offset]);
    });

    test('is refused as SCIP writes it, which is as a constraint', async () => {
      const theirs = fileWith('', extension);
      execFileSync('scip', ['-c', `read ${await written(bowl, '.lp')} write problem ${theirs} quit`]);
      await expect(readProblem(theirs)).rejects.toThrow(/row "quadobj".*quadratic constraint/);
    });
  });
});
