/** Seeded VROOM requests that use every field. Odd seeds have too few vehicles, so that priorities matter. */
import type { VroomRequest, VroomVehicle } from '../../index.js';
import { Random } from '../../solvers/random.js';

const HOUR = 3600;

/** `count` is that of jobs, pickups and deliveries together. */
export function richRequest(count: number, seed: number): VroomRequest {
  const random = new Random(seed);
  const draw = (least: number, most: number) => least + Math.floor(random.fraction() * (most - least + 1));
  const maybe = <Fields>(chance: number, fields: Fields) => (random.fraction() < chance ? fields : {});
  // The first two are depots. There are fewer places than tasks, so some share a setup.
  const points = Array.from({ length: 2 + Math.ceil(0.8 * count) }, () => [draw(0, 30_000), draw(0, 30_000)]);
  const distances = points.map(([x, y]) =>
    points.map(([u, v]) => Math.round(Math.hypot(x - u, y - v) * (1.2 + 0.2 * random.fraction()))),
  );
  const durationsAt = (speed: number) => distances.map((row) => row.map((it) => Math.round(it / speed)));
  const coordinatesOf = (index: number) => points[index].map((metres, axis) => [4, 45][axis] + metres / 1e5);
  const between = (from: number, to: number) => [Math.round(from * HOUR), Math.round(to * HOUR)];

  const task = (id: number, opens = draw(8, 15)) => {
    const index = draw(2, points.length - 1);
    const twice = opens < 11 && random.fraction() < 0.4;
    return {
      id,
      location_index: index,
      location: coordinatesOf(index),
      service: draw(2, 10) * 60,
      ...maybe(0.3, { description: `task ${id}` }),
      ...maybe(0.4, { setup: draw(1, 5) * 60 }),
      ...maybe(0.2, { service_per_type: { truck: draw(5, 15) * 60 } }),
      ...maybe(0.1, { setup_per_type: { van: 30, truck: 400 } }),
      ...maybe(0.6, {
        time_windows: [between(opens, opens + draw(1, 3)), ...(twice ? [between(15, 17)] : [])],
      }),
    };
  };
  const terms = () => ({
    ...maybe(0.2, { skills: [draw(1, 2)] }),
    ...maybe(0.3, { priority: draw(1, 100) }),
  });
  const shipments = Array.from({ length: Math.floor(count / 10) }, (_, id) => ({
    pickup: task(id, draw(8, 11)),
    delivery: task(id, draw(12, 15)),
    amount: [draw(1, 8), draw(0, 2)],
    ...terms(),
  }));
  const jobs = Array.from({ length: count - 2 * shipments.length }, (_, id) => ({
    ...task(id),
    [random.fraction() < 0.75 ? 'delivery' : 'pickup']: [draw(1, 9), draw(0, 3)],
    ...terms(),
  }));

  const vehicle = (id: number): VroomVehicle => {
    const [isTruck, depot] = [id % 3 === 2, id % 2];
    return {
      id: id + 1,
      description: `vehicle ${id + 1}`,
      type: isTruck ? 'truck' : 'van',
      profile: isTruck ? 'truck' : 'car',
      ...(id % 7 !== 5 && { start_index: depot, start: coordinatesOf(depot) }),
      ...(id % 7 !== 3 && { end_index: depot, end: coordinatesOf(depot) }),
      capacity: isTruck ? [120, 45] : [70, 25],
      skills: [[1, 2], [1], [2]][id % 3],
      time_window: between(7.5, draw(16, 18)),
      costs: isTruck
        ? { fixed: 5000, per_hour: 3000, per_km: 40, per_task_hour: 1800 }
        : { fixed: 3000, ...(depot === 1 && { per_km: 15 }) },
      breaks: [
        {
          id: 1,
          description: 'lunch',
          service: 1800,
          time_windows: depot === 0 ? [between(11.5, 13.5)] : [between(11, 12), between(13, 14)],
          ...(isTruck && { max_load: [90, 40] }),
        },
      ],
      ...(id % 4 === 1 && { speed_factor: 1.15, max_tasks: 22 }),
      ...(id % 5 === 2 && { max_travel_time: 5 * HOUR, max_distance: 200_000 }),
    };
  };
  return {
    vehicles: Array.from({ length: Math.ceil(count / (seed % 2 === 1 ? 40 : 13)) }, (_, id) => vehicle(id)),
    jobs,
    shipments,
    matrices: {
      car: { durations: durationsAt(12), distances },
      truck: { durations: durationsAt(10), distances },
    },
  };
}
