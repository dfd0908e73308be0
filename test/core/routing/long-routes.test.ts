/** On a long route the check samples the departures. With single windows it must still find the best. */
import { expect, it } from 'vitest';
import { evaluate, type RoutingProblem } from '../../../index.js';

it.each([0.01, 0.05, 0.2])('leaves at the cheapest time, when lateness costs %f', async (lateCost) => {
  const jobs = Array.from({ length: 60 }, (_, at) => ({
    id: `job ${at}`,
    location: at + 1,
    service: 1,
    due: 2 * at + ((at * 37) % 101),
    lateCost,
  }));
  const last = { id: 'last', location: 0, windows: [[400, 1000]] as [number, number][] };
  const costWith = async (departure?: number) => {
    const problem: RoutingProblem = {
      kind: 'routing',
      locations: Array.from({ length: 61 }, (_, x) => ({ x, y: 0 })),
      vehicles: [{ id: 'van', start: 0, end: 0, shift: [0, 1000], durationCost: 0.5, departure }],
      jobs: [...jobs, last],
    };
    return (await evaluate(problem, { routes: [{ vehicle: 'van', stops: [...jobs, last] }] })).objective;
  };
  const fixed = await Promise.all(Array.from({ length: 250 }, (_, departure) => costWith(departure)));
  expect(Math.min(...fixed)).toBeLessThan(fixed[0]);
  expect(await costWith()).toBeCloseTo(Math.min(...fixed), 9);
});
