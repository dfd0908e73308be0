import { expect, it } from 'vitest';
import { solve } from '../../../index.js';
import { luby } from '../../../solvers/feasibility-jump/policy.js';
import { pigeons } from '../../support/planted-mips.js';
import { describeFeasibilityJumpOn } from './behaviour.js';

describeFeasibilityJumpOn('cpu');

it('gives up by itself when it has no limit', async () => {
  const result = await solve(pigeons(4, 3), { solvers: ['feasibility-jump'], device: 'cpu', threads: 1 });
  expect(result).toMatchObject({ status: 'no-solution', stopReason: 'finished' });
});

it('restarts on the Luby sequence', () => {
  expect(Array.from({ length: 15 }, (_, index) => luby(index))).toEqual([
    1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8,
  ]);
});
