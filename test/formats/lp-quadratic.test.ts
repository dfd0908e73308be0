import { describe, expect, test } from 'vitest';
import { evaluate, parseProblem } from '../../index.js';
import { read, withRows } from './lp-files.js';
import { expectRefusal, lines, warningsIn } from './mps-files.js';
import { entriesOf } from './quadratic-files.js';

const GUROBI = '\\ LP format - for model browsing.\n';
const minimizing = (objective: string, ...rest: string[]) => lines('Minimize', objective, ...rest, 'End');
const ENTRIES = ['x x 4', 'y x -1', 'y y 6'];

test('the objective is what the file says, in either sense', async () => {
  for (const sense of ['min', 'max']) {
    const problem = await parseProblem(`${sense}\n 3 x + [ 4 x^2 - 2 x * y + 6 y^2 ] / 2 - y + 7\nend`, {
      format: 'lp',
    });
    const { objective } = await evaluate(problem, { x: [2, 3] });
    expect(objective).toBe(3 * 2 + (4 * 4 - 2 * 6 + 6 * 9) / 2 - 3 + 7);
  }
});

describe('every spelling gives the same Q', () => {
  const spaced = [
    ' fee: [ 4 x ^2 - 2 x * y + 6 y ^2 ] / 2',
    ' fee: +0 x + [ +4 x * x -2 x * y +6 y * y  ]/2 +0',
    '[4 x^2 - 2 y*x + 6*y^2]/2',
    ' - [ -4 x ^ 2 + 2 x * y - 6 y ^ 2.0 ] /2',
    ' [ 4 x^2 ] / 2 + 0 y - [ 2 x * y ] / 2 + [ ] / 2 + [ 6 y^2 ] / 2.0',
    ' [ x^2 + 3 x * x - 3 x * y + y * x + 6 y^2 + z^2 - z * z ] / 2',
    '+ [ 4 x ^ 2 - 2 x * y + 6 y ^ 2 ] / 2'.replaceAll(' ', ' \\ note\n'),
  ];
  test.each([
    ...spaced.flatMap((objective) => [minimizing(objective), GUROBI + minimizing(objective)]),
    minimizing('fee:0x+[4x^2-2x*y+6y^2]/2'),
    minimizing('[4x^2-2x*y-0y*y+6y^2]/2'),
    minimizing('[ 4 x^2 - 2 x * y-y^2 + 7 y^2 ] / 2'),
  ])('%j', async (text) => {
    const problem = await read(text);
    expect([entriesOf(problem), warningsIn(problem)]).toEqual([ENTRIES, []]);
  });
});

test.each(['w[1]', 'w[1,-2]', 'w[a*b]', 'w(La Paz)', 'w[1][2]', '/w', 'on_2031-05-17', 'Rio-Lima', 'end'])(
  'a factor may be called %s',
  async (name) => {
    for (const comment of ['', GUROBI]) {
      for (const terms of [`[\n${name}^2 + 2 p *\n${name}]/2`, `[ 2 p * ${name} + ${name} ^ 2 ] / 2`]) {
        const problem = await read(comment + minimizing(`p + ${terms}`));
        expect(entriesOf(problem)).toEqual([`${name} ${name} 1`, `${name} p 1`].sort());
      }
    }
  },
);

test('Q has a row for each variable that comes later', async () => {
  const { quadratic } = await read(minimizing('[ x^2 ] / 2', 'st', 'x + y + z >= 1'));
  expect(Array.from(quadratic!.rowStart)).toEqual([0, 1, 1, 1]);
});

test('terms that cancel leave the problem linear', async () => {
  expect(await read(minimizing('x + [ x^2 - x * x ] / 2'))).toStrictEqual(await read(minimizing('x')));
});

test.each<[string, RegExp]>([
  ['[ x^2 ]', /expected "\/ 2".*programs disagree/],
  ['[ x^2 ]\n + y', /expected "\/ 2"/],
  ['[ x^2 ] / 4', /expected "\/ 2"/],
  ['[ x^2 ] /', /expected "\/ 2"/],
  ['[ x^2\n + y^2', /"\[" has no "\]"/],
  ['x ] / 2', /"\]" has no "\["/],
  ['3 [ x^2 ] / 2', /coefficients go inside/],
  ['x [ x^2 ] / 2', /\+ or - before quadratic/],
  ['[ x^2 ] / 2 y', /\+ or -/],
  ['[ x^2 + y ] / 2', /after "y", since linear terms go outside/],
  ['[ x^2 + 1 ] / 2', /a square or a product/],
  ['[ [ x^2 ] ] / 2', /a square or a product/],
  ['[ x^3 ] / 2', /exponent 2/],
  ['[ x * y * z ] / 2', /after a quadratic term/],
  ['[ x * 2 ] / 2', /a variable after/],
  ['[ (x - y)^2 ] / 2', /parentheses do not group/],
  ['[ (x-y)^2 ] / 2', /parentheses do not group/],
  ['[ inf x^2 ] / 2', /infinite/],
  ['[ 1e308 x^2 + 1e308 x^2 ] / 2', /infinite/],
  ['x^2', /belongs inside brackets/],
  ['x * y', /belongs inside brackets/],
])('refuses the objective %j', (objective, cause) => expectRefusal(minimizing(objective), 2, cause, '.lp'));

test.each([
  [' risk: p + [ p^2 ] <= 1', 'risk'],
  [' risk: p * q <= 1', 'risk'],
  [' risk: p^2 <= 1', 'risk'],
  [' risk: p >= [ q^2 ]', 'risk'],
  [' [ p * q ] <= 1', 'c1'],
])('refuses the quadratic constraint %j by name', (row, name) =>
  expectRefusal(withRows(row), 4, new RegExp(`row "${name}".*quadratic constraint`), '.lp'),
);
