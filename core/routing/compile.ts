/** Validates a routing problem, and turns it into the instance that the check and the search read. */
import { InputError } from '../input/errors.js';
import { warningsOf } from '../input/warnings.js';
import { atOnce, type Steps } from '../run/slices.js';
import { requireFewBreaks } from './soft-timing.js';
import { countFromOrigin } from './time-origin.js';
import { routingFeaturesOf } from './fields.js';
import { compileFleet } from './fleet.js';
import { packGeography } from './geography.js';
import type { Instance } from './instance.js';
import { applyLocks } from './locks.js';
import type { RoutingFeature, RoutingProblem } from './problem.js';
import { compileRelations } from './relations.js';
import { parsingProblem } from './schema.js';
import { compileTasks, countDimensions, vehicleTypesOf } from './tasks.js';

export interface Compiled {
  /** A private copy, with each matrix as one `Float64Array`. */
  problem: RoutingProblem;
  instance: Instance;
  /** A reader's, and then those about unused matrices and late locked stops. */
  warnings: string[];
}

const TIMED: RoutingFeature[] = [
  'time-windows',
  'breaks',
  'lateness',
  'overtime',
  'ride-times',
  'release-times',
  'balance',
];

function timesMatter(problem: RoutingProblem): boolean {
  return (
    problem.vehicles.some(
      ({ shift, maxDuration = Infinity, maxTravelTime = Infinity, durationCost }) =>
        Math.min(shift?.[1] ?? Infinity, maxDuration, maxTravelTime) < Infinity || durationCost,
    ) ||
    problem.relations?.some(({ type }) => type === 'before' || type === 'together') ||
    routingFeaturesOf(problem).some((feature) => TIMED.includes(feature))
  );
}

/** A matrix under a wrong name would otherwise give way to straight lines without a word. */
function unusedMatrices({ matrices = {}, vehicles }: RoutingProblem): string[] {
  const used = new Set(vehicles.map(({ profile = 'default' }) => profile));
  if (!used.has('default') || Object.hasOwn(matrices, 'default')) return [];
  return Object.keys(matrices)
    .filter((name) => !used.has(name))
    .map(
      (name) =>
        `no vehicle has the profile '${name}', so its matrices are not used: vehicles without a profile go in straight lines`,
    );
}

/** With `borrow`, matrices that are `Float64Array`s are used in place. Bad input throws an `InputError`. */
export function compile(source: unknown, borrow = false): Compiled {
  return atOnce(compiling(source, borrow));
}

export function* compiling(source: unknown, borrow: boolean): Steps<Compiled> {
  const problem = yield* parsingProblem(source);
  const geography = packGeography(problem, borrow);
  const { matrices, ...geometry } = geography;
  if (matrices) problem.matrices = matrices;

  yield;
  const dimensions = countDimensions(problem);
  const horizonStart = problem.vehicles.reduce(
    (least, it) => Math.min(least, it.shift?.[0] ?? it.departure ?? 0),
    0,
  );
  const vehicleTypes = vehicleTypesOf(problem);
  const common = {
    geography,
    empty: Array.from({ length: dimensions }, () => 0),
    horizonStart,
    vehicleTypes,
  };
  const work = yield* compileTasks(problem, common);
  const { vehicles, profiles } = compileFleet(problem.vehicles, common);
  const inMetres = geometry.spherical && profiles.some(({ distance }) => !distance);
  if (inMetres && problem.speed === undefined && timesMatter(problem)) {
    const cause = 'lat/lon gives distances in metres, so windows, shifts, breaks and durations need a speed';
    throw new InputError(`${cause}, in metres per unit of time`, { path: 'speed' });
  }

  const { tasks, visits } = work;
  const minimizeVehicles = problem.minimizeVehicles ?? false;
  const instance: Instance = {
    ...geometry,
    profiles,
    dimensions,
    visits,
    tasks,
    vehicles,
    vehicleTypes,
    ...compileRelations(problem.relations ?? [], work),
    balanceCost: problem.balanceCost ?? 0,
    priorityRule: problem.priorityRule ?? 'strict',
    minimizeVehicles,
    timeOrigin: 0,
    allowedViolations: [],
  };
  yield;
  countFromOrigin(instance);
  requireFewBreaks(instance);
  yield* applyLocks(instance, work, problem.vehicles);
  const late = instance.allowedViolations.map(({ message }) => message);
  return {
    problem,
    instance,
    warnings: [...warningsOf(source as object), ...unusedMatrices(problem), ...late],
  };
}
