import type { Id, Plan, RoutingProblem } from '../../../index.js';

/** It looks like what files and the queue make of infinities, arrays and ids. */
export const awkward = {
  limit: 'Infinity',
  list: ['-Infinity', null, { '\0': ['Infinity'] }],
  '\0': ['Float64Array', 2],
  capacity: [{ id: 7 }],
};

const legs = (time: number): Float64Array =>
  Float64Array.from({ length: 25 }, (_, arc) => (arc % 6 === 0 ? 0 : arc === 9 ? Infinity : time));

/** It has every rule for fleets, numeric ids, and names that are also fields or encodings. */
export const fleet: RoutingProblem<Id> = {
  kind: 'routing',
  locations: [0, 1, 2, 3, 4].map((at) => ({ lat: 50 + (at % 2) / 10, lon: 8 + at / 10 })),
  matrices: {
    meta: {
      distance: legs(1),
      durations: [
        { from: 0, duration: legs(10) },
        { from: 100, duration: legs(20) },
      ],
    },
  },
  vehicles: [
    {
      ...{ id: 1, type: 'Infinity', profile: 'meta', start: 0, end: 0, capacity: [5], meta: awkward },
      ...{ reloads: [{ location: 4 }, { location: 0, service: 5 }], maxTrips: Infinity },
      ...{ overtime: { after: 1000, cost: 1 }, serviceCost: 0, initialStops: [] },
      breaks: [
        {
          ...{ id: 0, window: [900, 950], laterWindows: [[960, Infinity]], duration: 5 },
          ...{ maxLoad: [Infinity], onlyIfWorking: true, meta: 'Infinity' },
        },
      ],
    },
  ],
  jobs: [
    { id: 0, location: 1, delivery: [5], setup: 2, due: 4, lateCost: 2, priority: 2, meta: awkward },
    {
      id: 'Infinity',
      location: 2,
      delivery: [5],
      release: 40,
      due: Infinity,
      byVehicleType: { Infinity: { service: 1 } },
    },
    { id: '<piano>', location: 3, delivery: [9], priority: 1, meta: '-Infinity' },
  ],
  relations: [{ type: 'before', ids: [0, 'Infinity', '<piano>'], gap: 1 }],
  balanceCost: 0.5,
  priorityRule: 'strict',
};

export const fleetPlan: Plan<Id> = {
  routes: [{ vehicle: 1, stops: [{ id: 0 }, { type: 'reload', location: 0 }, { id: 'Infinity' }] }],
};
