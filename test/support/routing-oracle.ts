/** Routing by brute force, for tiny problems whose times are whole numbers. It shares no code with the product. */
import type { Plan, RoutingProblem, Skill, Stop, Vehicle, Window } from '../../index.js';

export interface Call extends Stop {
  id: string;
  type: 'job' | 'pickup' | 'delivery';
  skills: readonly Skill[];
  /** Loaded at the start, dropped here, and collected here. */
  brought?: readonly number[];
  dropped?: readonly number[];
  collected?: readonly number[];
}

export interface Score {
  /** Required jobs and shipments that are not served. */
  unserved: number;
  vehicles: number;
  cost: number;
}

interface Trip {
  cost: number;
  distance: number;
  duration: number;
  departure: number;
}

/** A deadline is a later end than the shift's, which does not let it leave any later. */
type Driver = Vehicle & { deadline?: number };

const total = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);

/** The stops still to be made. */
export function callsOf({ jobs = [], shipments = [], vehicles }: RoutingProblem): Call[] {
  const onboard = vehicles.flatMap((vehicle) => vehicle.onboard ?? []);
  return [
    ...jobs.map((job): Call => {
      const { delivery, pickup, skills = [] } = job;
      return { ...job, type: 'job', skills, brought: delivery, dropped: delivery, collected: pickup };
    }),
    ...shipments.flatMap(({ id, amount, pickup, delivery, skills = [] }): Call[] => [
      ...(onboard.includes(id)
        ? []
        : [{ ...pickup, id, type: 'pickup' as const, skills, collected: amount }]),
      { ...delivery, id, type: 'delivery', skills, dropped: amount },
    ]),
  ];
}

function arc(problem: RoutingProblem, { profile = 'default' }: Vehicle, from?: number, to?: number) {
  if (from === undefined || to === undefined) return { distance: 0, duration: 0 };
  const { distance: lengths, duration: times } = problem.matrices?.[profile] ?? {};
  const entry = (matrix: unknown) => {
    const flat = Array.from(matrix as number[][]).flat();
    return flat[from * Math.sqrt(flat.length) + to];
  };
  const distance = lengths ? entry(lengths) : crowFlies(problem, from, to);
  return { distance, duration: times ? entry(times) : distance / (problem.speed ?? 1) };
}

function crowFlies({ locations, rounding }: RoutingProblem, from: number, to: number) {
  const [a, b] = [from, to].map((index) => {
    const place = locations![index];
    if ('x' in place) return [place.x, place.y, 0];
    // Over a few metres, a chord is as long as its arc.
    const [lat, lon] = [place.lat, place.lon].map((degrees) => (degrees * Math.PI) / 180);
    return [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)].map(
      (it) => it * 6_371_008.8,
    );
  });
  const exact = Math.sqrt(total(a.map((value, axis) => (value - b[axis]) ** 2)));
  return rounding === 'up' ? Math.ceil(exact) : Math.round(exact);
}

/** Every way to put `count` breaks, in order, into the gaps from `first` to `last`. */
function placements(count: number, first: number, last: number): number[][] {
  if (count === 0) return [[]];
  return Array.from({ length: last - first + 1 }, (_, i) => first + i).flatMap((gap) =>
    placements(count - 1, gap, last).map((rest) => [gap, ...rest]),
  );
}

function wait(time: number, windows?: readonly Window[]) {
  if (!windows) return time;
  return Math.min(...windows.filter(([, close]) => time <= close).map(([open]) => Math.max(open, time)));
}

/** Whether the vehicle has the skills and the room for these calls. */
export function carries({ shipments = [] }: RoutingProblem, vehicle: Vehicle, calls: readonly Call[]) {
  const aboard = shipments.filter(({ id }) => vehicle.onboard?.includes(id));
  const skills = [...calls, ...aboard].flatMap((it) => it.skills ?? []);
  if (!skills.every((skill) => vehicle.skills?.includes(skill))) return false;
  return (vehicle.capacity ?? []).every((capacity, at) => {
    let load = total([
      ...aboard.map(({ amount }) => amount[at]),
      ...calls.map((it) => it.brought?.[at] ?? 0),
    ]);
    const after = (call: Call) => (load += (call.collected?.[at] ?? 0) - (call.dropped?.[at] ?? 0));
    return load <= capacity && calls.every((call) => after(call) <= capacity);
  });
}

function legsOf(problem: RoutingProblem, vehicle: Vehicle, calls: readonly Call[]) {
  const places = [vehicle.start, ...calls.map(({ location }) => location), vehicle.end];
  return places.slice(1).map((to, i) => arc(problem, vehicle, places[i], to));
}

/** Tries every departure and every place for each break. */
export function drive(problem: RoutingProblem, vehicle: Driver, calls: readonly Call[]): Trip | undefined {
  const { shift: [open, close] = [0, Infinity], departure: fixed, deadline = close } = vehicle;
  if (calls.length > (vehicle.maxStops ?? Infinity) || !carries(problem, vehicle, calls)) return undefined;
  const legs = legsOf(problem, vehicle, calls);
  const distance = total(legs.map((leg) => leg.distance));
  if (distance === Infinity || distance > (vehicle.maxDistance ?? Infinity)) return undefined;

  const breaks = (vehicle.breaks ?? [])
    .filter(({ window }) => window[1] >= (fixed ?? -Infinity))
    .sort((a, b) => a.window[0] - b.window[0] || a.window[1] - b.window[1]);
  const windows = [...calls.flatMap((call) => call.windows ?? []), ...breaks.map(({ window }) => window)];
  const latest = Math.min(close, Math.max(open, ...windows.map((window) => window[0])));
  const endOf = (departure: number, gaps: number[]) =>
    legs.reduce((time, leg, gap) => {
      for (const [i, { window, duration }] of breaks.entries()) {
        if (gaps[i] === gap) time = wait(time, [window]) + duration;
      }
      return wait(time + leg.duration, calls[gap]?.windows) + (calls[gap]?.service ?? 0);
    }, departure);

  let best: { duration: number; departure: number } | undefined;
  let ways = placements(breaks.length, 0, calls.length);
  for (let departure = fixed ?? open; departure <= (fixed ?? latest) && ways.length > 0; departure++) {
    ways = ways.filter((gaps) => {
      const end = endOf(departure, gaps);
      if (end === Infinity || end > deadline) return false;
      if (!best || end - departure < best.duration) best = { duration: end - departure, departure };
      return true;
    });
  }
  if (!best || best.duration > (vehicle.maxDuration ?? Infinity)) return undefined;
  const { fixedCost = 0, distanceCost = 1, durationCost = 0 } = vehicle;
  return { ...best, distance, cost: fixedCost + distanceCost * distance + durationCost * best.duration };
}

/** A name without a type is the first such stop that has not been named yet. */
export function lockedCalls(vehicle: Vehicle, calls: readonly Call[]): Call[] {
  const named: Call[] = [];
  for (const { id, type } of vehicle.locked ?? []) {
    named.push(calls.find((it) => it.id === id && (type ?? it.type) === it.type && !named.includes(it))!);
  }
  return named;
}

/** A vehicle whose limits allow its locked calls, which are widened in place. One with breaks must need no widening. */
export function lenient(problem: RoutingProblem, vehicle: Vehicle, locked: Call[]): Driver {
  if (locked.length === 0 || vehicle.breaks?.length) return vehicle;
  const [open, close] = vehicle.shift ?? [0, Infinity];
  const legs = legsOf(problem, vehicle, locked);
  let time = vehicle.departure ?? open;
  locked.forEach((call, i) => {
    time += legs[i].duration;
    if (call.windows && wait(time, call.windows) === Infinity) {
      call.windows = [...call.windows, [Math.max(...call.windows.map((window) => window[1])), time]];
    }
    time = wait(time, call.windows) + (call.service ?? 0);
  });
  const deadline = Math.max(close, time + legs.at(-1)!.duration);
  const { maxDistance = Infinity, maxDuration = Infinity, maxStops = Infinity, ...unlimited } = vehicle;
  const trip = drive(problem, { ...unlimited, deadline }, locked);
  if (!trip) return vehicle;
  return {
    ...vehicle,
    deadline,
    maxDistance: Math.max(maxDistance, trip.distance),
    maxDuration: Math.max(maxDuration, trip.duration),
    maxStops: Math.max(maxStops, locked.length),
  };
}

/** A problem, with each vehicle's rules as a function from a list of calls to its trip. */
function rulesOf(problem: RoutingProblem) {
  const calls = callsOf(problem);
  const holds = ({ onboard = [], locked = [] }: Vehicle, id: string) =>
    onboard.includes(id) || locked.some((stop) => stop.id === id);
  const fleet = problem.vehicles.map((given) => {
    const locked = lockedCalls(given, calls);
    const vehicle = lenient(problem, given, locked);
    const inOrder = (call: Call, position: number, route: readonly Call[]) => {
      const twin = calls.find((other) => other.id === call.id && other !== call);
      if (problem.vehicles.some((other) => other !== given && holds(other, call.id))) return false;
      if (!twin) return true;
      if (call.type === 'pickup') return holds(given, call.id) || route.indexOf(twin) > position;
      return route.slice(0, position).includes(twin);
    };
    const trip = (route: readonly Call[]) =>
      locked.every((call, i) => route[i] === call) && route.every(inOrder)
        ? drive(problem, vehicle, route)
        : undefined;
    return { id: given.id, count: given.count ?? 1, locked, trip };
  });
  const score = (made: readonly Call[], vehicles: number, cost: number): Score => {
    const left = [...(problem.jobs ?? []), ...(problem.shipments ?? [])]
      .filter(({ id }) => calls.some((call) => call.id === id && !made.includes(call)))
      .map(({ id, prize }) => (problem.vehicles.some((vehicle) => holds(vehicle, id)) ? undefined : prize));
    const unserved = left.filter((prize) => prize === undefined).length;
    return { unserved, vehicles, cost: cost + total(left.map((prize) => prize ?? 0)) };
  };
  return { calls, fleet, score };
}

/** The score and the trips of a plan whose stops have types and whose routes have copies, unless it breaks a rule. */
export function scorePlan(problem: RoutingProblem, plan: Plan): (Score & { trips: Trip[] }) | undefined {
  const { calls, fleet, score } = rulesOf(problem);
  const routes = plan.routes
    .map(({ vehicle, copy = 0, stops }) => ({
      driver: fleet.find(({ id }) => id === vehicle)!,
      copy,
      made: stops.flatMap(({ id, type }) => calls.filter((call) => call.id === id && call.type === type)),
    }))
    .filter(({ made }) => made.length > 0);
  const made = routes.flatMap((route) => route.made);
  const trips = routes.flatMap(({ driver, copy, made }) => (copy < driver.count && driver.trip(made)) || []);
  const valid =
    trips.length === routes.length &&
    new Set(made).size === made.length &&
    new Set(routes.map(({ driver, copy }) => `${copy}:${driver.id}`)).size === routes.length &&
    fleet.every(({ locked }) => locked.every((call) => made.includes(call)));
  return valid ? { ...score(made, routes.length, total(trips.map(({ cost }) => cost))), trips } : undefined;
}

function* orders(prefix: Call[], rest: Call[]): Generator<Call[]> {
  if (prefix.length > 0) yield prefix;
  for (const call of rest)
    yield* orders(
      [...prefix, call],
      rest.filter((other) => other !== call),
    );
}

/** The optimum: fewest required tasks unserved, then fewest vehicles if they are minimized, then least cost. */
export function enumerate(problem: RoutingProblem): Score & { plan: Plan; servable: Set<string> } {
  const { calls, fleet, score } = rulesOf(problem);
  const maskOf = (route: Call[]) => total(route.map((call) => 2 ** calls.indexOf(call)));
  const servable = new Set<string>();
  let partials = [{ mask: 0, cost: 0, routes: [] as Plan['routes'] }];
  for (const { id, count, locked, trip } of fleet.filter(({ count }) => count > 0)) {
    const cheapest = new Map<number, { cost: number; route: Call[] }>();
    for (const route of orders(
      locked,
      calls.filter((call) => !locked.includes(call)),
    )) {
      const cost = trip(route)?.cost ?? Infinity;
      if (cost >= (cheapest.get(maskOf(route))?.cost ?? Infinity)) continue;
      cheapest.set(maskOf(route), { cost, route });
      for (const call of route) if (call.type !== 'pickup') servable.add(call.id);
    }
    for (let copy = 0; copy < Math.min(count, calls.length); copy++) {
      const used = partials.flatMap((partial) =>
        [...cheapest]
          .filter(([mask]) => (mask & partial.mask) === 0)
          .map(([mask, { cost, route }]) => ({
            mask: mask | partial.mask,
            cost: cost + partial.cost,
            routes: [
              ...partial.routes,
              { vehicle: id, copy, stops: route.map(({ id, type }) => ({ id, type })) },
            ],
          })),
      );
      partials = locked.length > 0 ? used : [...partials, ...used];
    }
  }
  const [best] = partials
    .map(({ mask, cost, routes }) => {
      const made = calls.filter((_, i) => mask & (2 ** i));
      return { ...score(made, routes.length, cost), plan: { routes } };
    })
    .sort(
      (a, b) =>
        a.unserved - b.unserved ||
        (problem.minimizeVehicles ? a.vehicles - b.vehicles : 0) ||
        a.cost - b.cost,
    );
  return { ...best, servable };
}
