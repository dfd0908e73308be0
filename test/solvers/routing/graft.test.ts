import { expect, it } from 'vitest';
import { graft } from '../../../solvers/routing/graft.js';
import { planWith, type Trip } from '../../../solvers/routing/part.js';
import { lineLayout, trip } from './parts.js';

const fleet = [
  { id: 'van', count: 3 },
  { id: 'truck', fixedCost: 1 },
];

function grafted(host: Trip[], donor: Trip[], prizes?: Record<number, number>) {
  const layout = lineLayout(6, fleet, prizes);
  return graft(layout, planWith(layout, host), planWith(layout, donor));
}

it('takes the better side of each group of trips that serve the same stops', () => {
  const host = [trip([0, 1], 5), trip([2, 3], 5), trip([4, 5], 5)];
  const donor = [trip([0, 2], 1), trip([1, 3], 8), trip([5, 4], 6)];
  expect(grafted(host, donor)).toMatchObject({ trips: [donor[0], donor[1], host[2]], cost: 14 });
});

it('keeps a group whole, however cheap one of its trips is', () => {
  const host = [trip([0, 1, 2], 5), trip([3, 4, 5], 5)];
  expect(grafted(host, [trip([0, 1], 1), trip([2, 3, 4, 5], 9)]).trips).toEqual(host);
});

it.each([
  [
    'a truck that the host uses elsewhere',
    [trip([0, 1], 5), trip([2, 3], 1, 1)],
    [trip([0, 1], 1, 1), trip([2, 3], 5)],
  ],
  [
    'a fourth van',
    [trip([0, 1], 5), trip([2], 1), trip([3], 1)],
    [trip([0], 1), trip([1], 1), trip([2, 3], 5)],
  ],
])('does not take %s', (_, host, donor) => {
  expect(grafted(host, donor).trips).toEqual(host);
});

it('serves a required task at any cost, and gives none up', () => {
  const [less, more] = [[trip([0, 1, 2, 3, 4], 1)], [trip([0, 1, 2, 3, 4, 5], 99)]];
  expect(grafted(less, more)).toMatchObject({ trips: more, absent: [] });
  expect(grafted(more, less)).toMatchObject({ trips: more, absent: [] });
});

it.each([
  [3, { cost: 13, absent: [5] }],
  [7, { cost: 15, absent: [] }],
])('weighs a prize of %i against a detour of 5', (prize, expected) => {
  const [less, more] = [[trip([0, 1, 2, 3, 4], 10)], [trip([0, 1, 2, 3, 4, 5], 15)]];
  expect(grafted(less, more, { 5: prize })).toMatchObject(expected);
  expect(grafted(more, less, { 5: prize })).toMatchObject(expected);
});
