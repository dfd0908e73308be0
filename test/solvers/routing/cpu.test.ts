import { expect, it } from 'vitest';
import { ruinRecreate, solve } from '../../../index.js';
import { onALine } from '../../support/routing.js';
import { describeRoutingOn } from './behaviour.js';

describeRoutingOn('cpu');

it('is never late for the last of several windows, in a shift without an end', async () => {
  const problem = onALine(
    [0, 1, 2, 3],
    [
      { location: 1, windows: [[5, 5]] },
      {
        location: 2,
        windows: [
          [0, 1],
          [2, 2],
        ],
      },
      { location: 3, windows: [[7, 7]] },
    ],
  );
  expect(await solve(problem, { device: 'cpu' })).toMatchObject({
    status: 'optimal',
    objective: 8,
    warnings: [],
  });
});

it('refuses an unknown option', () => {
  expect(() => ruinRecreate({ graph: false } as object)).toThrow("did you mean 'graphs'");
});
