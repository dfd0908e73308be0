import { expect, it } from 'vitest';
import { generateProblem, listFamilies } from '../../datasets/index.js';
import { evaluate, solve, type PackedLinearProblem } from '../../index.js';

const families = listFamilies().filter(({ kind }) => kind.endsWith('qp'));
const generate = (name: string, size: number, seed = 1) =>
  generateProblem(name, { size, seed }) as Promise<PackedLinearProblem>;

/** Whether Q has a Cholesky factor once a trace is added to its diagonal. */
function isConvex({ quadratic, objective }: PackedLinearProblem): boolean {
  const { rowStart, columns, values } = quadratic!;
  const factor = Array.from(objective, (_, i) => new Float64Array(i + 1));
  return factor.every((row, i) => {
    for (let k = rowStart[i]; k < rowStart[i + 1]; k++) row[columns[k]] = values[k];
    for (let j = 0; j <= i; j++) {
      for (let k = 0; k < j; k++) row[j] -= row[k] * factor[j][k];
      row[j] = j < i ? row[j] / factor[j][j] : Math.sqrt(row[j] + 1e-12);
    }
    return row[i] > 0;
  });
}

it.each(families)('$name is valid, convex and feasible', async ({ name, sizes }) => {
  for (const [seed, size] of [sizes[0], sizes[0] + 1, name === 'control' ? 16 : 60].entries()) {
    const problem = await generate(name, size, seed);
    expect(isConvex(problem)).toBe(true);
    expect([...problem.matrix.values, ...problem.quadratic!.values]).not.toContain(0);
    const { x } = await solve({
      ...problem,
      quadratic: undefined,
      objective: problem.objective.map(() => 0),
    });
    expect(await evaluate(problem, { x: x! })).toMatchObject({ feasible: true });
  }
});

it.each([
  ['portfolio', 4000, 22],
  ['lasso', 100, 54],
  ['control', 100, 175],
  ['sparse-qp', 1000, 15],
])('%s has, from size %i on, about %i nonzeros for each unit of size', async (name, least, density) => {
  for (const size of [least, 4 * least]) {
    const { matrix, quadratic } = await generate(name, size);
    expect(Math.abs((matrix.values.length + quadratic!.values.length) / size - density)).toBeLessThan(1);
  }
});

it.each([
  [20, 3],
  [100, 10],
])('limited-portfolio of %i assets holds at most %i, and has yearly variances', async (size, most) => {
  const { rowUpper, quadratic } = await generate('limited-portfolio', size);
  expect(rowUpper[2]).toBe(most);
  expect(quadratic!.values).toHaveLength((size * (size + 1)) / 2);
  const volatility = Math.sqrt(quadratic!.values[0] / 2);
  expect(volatility).toBeGreaterThan(0.15);
  expect(volatility).toBeLessThan(0.6);
});
