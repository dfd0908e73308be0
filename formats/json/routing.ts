/** A routing problem stored as JSON: the fields of `RoutingProblem` with infinities as strings, or VROOM's input. */
import { InputError } from '../../core/input/errors.js';
import { attachWarnings } from '../../core/input/warnings.js';
import { compile } from '../../core/routing/compile.js';
import type { Rounding, RoutingProblem } from '../../core/routing/problem.js';
import { routingProblem } from '../../core/routing/schema.js';
import { withinBounds } from './lists.js';
import { parseVroom } from '../vroom/read.js';

/** The fields in which "Infinity" is only a name. */
const NAMES = new Set(['id', 'profile', 'skills', 'onboard', 'loaded', 'ids', 'type']);
/** The fields whose keys are the caller's own, and may be any of the names. */
const RECORDS = new Set(['matrices', 'byVehicleType']);

/** Changes the value in place, as far as it can. */
function restoreInfinities(value: unknown, isRecord = false): unknown {
  if (value === 'Infinity' || value === '-Infinity') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) {
      if (typeof value[at] !== 'number') value[at] = restoreInfinities(value[at]);
    }
    return value;
  }
  const fields = value as Record<string, unknown>;
  for (const [key, field] of Object.entries(fields)) {
    if (isRecord) fields[key] = restoreInfinities(field);
    else if (key !== 'meta' && !NAMES.has(key)) fields[key] = restoreInfinities(field, RECORDS.has(key));
  }
  return fields;
}

/** By what only VROOM has, a numeric id or an index field, so that a file of either format gets that format's errors. */
function isVroom({ kind, vehicles }: Record<string, unknown>): boolean {
  const first = (Array.isArray(vehicles) ? vehicles[0] : undefined) as Record<string, unknown> | undefined;
  return (
    kind === undefined && (typeof first?.id !== 'string' || 'start_index' in first || 'end_index' in first)
  );
}

export function routingProblemIn(fields: Record<string, unknown>): RoutingProblem {
  if (isVroom(fields)) {
    const { problem, warnings } = compile(parseVroom(fields), true);
    attachWarnings(problem, warnings);
    return problem;
  }
  return withinBounds(restoreInfinities(fields), routingProblem.shape, () => compile(fields, true).problem);
}

/** The field applies only to distances from coordinates, so elsewhere the option would silently do nothing. */
export function setRounding(problem: RoutingProblem, rounding: Rounding): void {
  const { vehicles, matrices = {} } = problem;
  if (vehicles.every(({ profile = 'default' }) => Object.hasOwn(matrices, profile))) {
    throw new InputError('it applies to distances from coordinates, but this problem has matrices', {
      path: 'rounding',
    });
  }
  problem.rounding = rounding;
}
