import { expect, it } from 'vitest';
import { itinerariesFor, tripsOf } from '../../../solvers/routing/roster.js';
import { onALine } from '../../support/routing.js';
import { layoutOf, lineLayout, trip } from './parts.js';

// The first and the last are of one type.
const layout = lineLayout(8, [{ id: 'van', count: 2 }, { id: 'truck', fixedCost: 1 }, { id: 'spare' }]);
const by = (vehicle: number, copy: number, visits: number[]) => ({ vehicle, copy, visits });

it('deals trips to the vehicles of their type, in the order of the fleet', () => {
  const trips = [trip([0], 0, 1), trip([1, 2]), trip([3]), trip([4])];
  const itineraries = itinerariesFor(layout, trips, []);
  expect(itineraries).toEqual([by(0, 0, [1, 2]), by(0, 1, [3]), by(1, 0, [0]), by(2, 0, [4])]);
  expect(tripsOf(layout, itineraries)).toEqual([trips[1], trips[2], trips[0], trips[3]]);
});

it('leaves each trip with the vehicle that had most of its stops', () => {
  const earlier = [by(0, 1, [0, 1, 2]), by(2, 0, [3, 4, 5, 6])];
  expect(itinerariesFor(layout, [trip([0, 3, 4, 5]), trip([6, 7]), trip([2, 1])], earlier)).toEqual([
    by(0, 0, [6, 7]),
    by(0, 1, [2, 1]),
    by(2, 0, [0, 3, 4, 5]),
  ]);
});

it('does not give a trip to an earlier vehicle of another type', () => {
  expect(itinerariesFor(layout, [trip([0, 1])], [by(1, 0, [0, 1])])).toEqual([by(0, 0, [0, 1])]);
});

it('leaves out a visit that no vehicle can make, and a trip that has no other', () => {
  const jobs = [9, 1, 9].map((load) => ({ location: 0, delivery: [load] }));
  const narrow = layoutOf(onALine([0], jobs, { count: 2, capacity: [5] }));
  const trips = tripsOf(narrow, [by(0, 0, [0, 1]), by(0, 1, [2])]);
  expect(trips).toEqual([trip([0])]);
  expect(itinerariesFor(narrow, trips, [])).toEqual([by(0, 0, [1])]);
});
