import { expect, it } from 'vitest';
import type { Result } from '../../index.js';
import { workshop } from '../support/problems.js';
import { faultsOf } from './judge.js';

const specimen = { problem: workshop(), optimum: 46 };
const right = {
  status: 'optimal',
  solver: 'highs',
  objective: 46,
  bound: 46,
  x: Float64Array.of(2, 6, 0),
  duals: Float64Array.of(0, 1.5, 1),
  reducedCosts: Float64Array.of(0, 0, -2),
};
const faultsWith = (change: object) => [...faultsOf(specimen, { ...right, ...change } as Result)];

it('finds no fault with a right answer', () => {
  expect(faultsWith({})).toEqual([]);
});

it.each([
  ['says infeasible', { status: 'infeasible' }],
  ['says unbounded', { status: 'unbounded' }],
  ['says infeasible-or-unbounded', { status: 'infeasible-or-unbounded' }],
  ['is past the optimum', { bound: 45.999 }],
  ['is not that of x', { objective: 46.001 }],
  ['is violated', { x: Float64Array.of(2.001, 6, 0) }],
  ['is outside its bounds', { x: Float64Array.of(2, 6, -0.001) }],
  ['falls short', { x: Float64Array.of(1, 6, 0), objective: 43 }],
  ['has no duals', { duals: undefined }],
  ['a dual has the wrong sign', { duals: Float64Array.of(0, -1.5, -1) }],
  ['does not follow from the duals', { reducedCosts: Float64Array.of(0, 0, 2) }],
  ['give another objective', { duals: Float64Array.of(1, 1.5, 1), reducedCosts: Float64Array.of(-1, 0, -2) }],
])('reports "%s"', (fault, change) => {
  expect(faultsWith(change)).toContainEqual(expect.stringContaining(fault));
});
