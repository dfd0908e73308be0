/** Verifies what a solver claims. Each function returns the reason for refusing the claim, or nothing. */
import { z } from 'zod';
import { signOf } from './answers.js';
import type { Basis } from './basis.js';
import { describeViolation, withChecker, type DualCheck } from './checker.js';
import { pairIsOptimal, scaleOf } from './criteria.js';
import { numbers } from '../input/numbers.js';
import type { PackedLinearProblem } from './problem.js';
import { parse } from '../input/schema.js';
import { describeRay } from './describe.js';
import { readVector } from './solution.js';
import { isBuiltIn, type Outcome, type Solver } from '../run/solver.js';
import { gapFrom, type IncumbentStore, type Verified } from './store.js';

/** An outcome, validated and copied. */
export interface Claim extends Outcome {
  solver: string;
  x?: Float64Array;
  duals?: Float64Array;
  ray?: Float64Array;
}

// Other fields are ignored, so that a result can serve as an outcome.
const outcome = z.object({
  status: z
    .enum(['optimal', 'feasible', 'infeasible', 'unbounded', 'infeasible-or-unbounded', 'no-solution'])
    .optional(),
  bound: z.union([z.number(), z.literal([Infinity, -Infinity])]).optional(),
  x: numbers.optional(),
  duals: numbers.optional(),
  ray: numbers.optional(),
  trusted: z.boolean().optional(),
  stopReason: z.enum(['iteration-limit', 'numerical-trouble']).optional().catch(undefined),
  residuals: z.enum(['per-row', 'norm']).optional(),
  vertex: z.boolean().optional(),
  basis: z.custom<Basis>().optional(),
});

export function readClaim(problem: PackedLinearProblem, solver: Solver, claimed: unknown): Claim {
  const { x, duals, ray, bound, trusted, residuals, vertex, basis, ...rest } = parse(
    outcome,
    claimed,
    'outcome',
  );
  return {
    ...rest,
    solver: solver.name,
    bound: Number.isFinite(bound) ? bound : undefined,
    trusted: trusted ?? solver.trusted,
    ...(isBuiltIn(solver) && { residuals, vertex, basis }),
    x: x && readVector(problem, x, 'variable', 'x'),
    duals: duals && readVector(problem, duals, 'row', 'duals'),
    ray: ray && readVector(problem, ray, rest.status === 'infeasible' ? 'row' : 'variable', 'ray'),
  };
}

type Refusal = string | undefined;

const UNSUPPORTED = 'it came without duals or a ray, from a solver that is not trusted';

export async function verify(store: IncumbentStore, claim: Claim): Promise<Refusal> {
  switch (claim.status) {
    case 'optimal':
      return verifyOptimum(store, claim);
    case 'infeasible':
      return verifyInfeasible(store, claim);
    case 'unbounded':
    case 'infeasible-or-unbounded':
      return verifyUnbounded(store, claim);
    default:
      if (claim.x) await store.offer(claim.x, claim.solver);
      return verifyBound(store, claim);
  }
}

function refutation(store: IncumbentStore): string {
  return `a verified solution of ${store.best?.objective} refutes it`;
}

async function checkDuals(
  { checker }: IncumbentStore,
  x: Float64Array,
  duals: Float64Array,
): Promise<{ dual: DualCheck; reducedCosts: Float64Array }> {
  const reducedCosts = new Float64Array(x.length);
  return { dual: await checker.duals(x, duals, reducedCosts), reducedCosts };
}

async function verifyOptimum(store: IncumbentStore, claim: Claim): Promise<Refusal> {
  const { problem, checker, settings } = store;
  const { duals, solver } = claim;
  const earlier = claim.x ? undefined : (store.lastOfferedBy(solver) ?? store.best);
  const x = claim.x ?? earlier?.x;
  if (!x) return 'it has offered no feasible point';
  const byNorm = claim.residuals === 'norm';
  const primal = await checker.point(x, settings.tolerance);
  if (primal.worst && !byNorm) return describeViolation(problem, primal.worst);
  if (!Number.isFinite(primal.objective)) return 'its objective overflows';
  // The duals are checked while the point is stored.
  const checking = duals && checkDuals(store, x, duals);
  checking?.catch(() => {});
  const point = earlier ?? store.verified(x, primal, solver);
  if (!primal.worst && !store.verdict) store.keep(point);

  if (checking) {
    const { dual, reducedCosts } = await checking;
    if (pairIsOptimal(primal, dual, settings.tolerance, byNorm, point.origin)) {
      if (store.refutes(point.objective)) return refutation(store);
      if (!store.verdict) store.keep(point);
      const { bound, isSettled } = await boundOfOptimum(store, point, claim, dual);
      if (!isSettled && claim.residuals === 'per-row') return 'its duals give no bound near it yet';
      store.decide({
        status: 'optimal',
        point,
        bound,
        duals,
        reducedCosts,
        vertex: claim.vertex,
        basis: claim.basis,
      });
      return undefined;
    }
    if (dual.bound !== undefined && !store.refutes(dual.bound))
      store.addBound({ value: dual.bound, solver, checked: true, duals, reducedCosts });
    return store.verdict ? undefined : 'its duals do not prove its point optimal';
  }
  const refusal = await verifyBound(store, { ...claim, bound: claim.bound ?? point.objective });
  return refusal ?? (store.verdict ? undefined : 'its bound leaves too wide a gap');
}

/** Wrong duals still give a bound where the variables have finite ones (Neumaier and Shcherbina, 2004). */
async function boundInImpliedBox(
  store: IncumbentStore,
  x: Float64Array,
  duals: Float64Array,
  point?: Verified,
): Promise<number | undefined> {
  const { problem, checker, settings } = store;
  const margin = point && Math.max(settings.gap, settings.tolerance) * scaleOf(point.objective, point.origin);
  const [lower, upper, unused] = [0, 1, 2].map(() => new Float64Array(problem.objective.length));
  await checker.impliedBounds(lower, upper, point && point.objective + signOf(problem) * margin!);
  return (await withChecker({ ...problem, lower, upper }, (boxed) => boxed.duals(x, duals, unused))).bound;
}

/**
 * The best valid bound for an optimal point. It is settled if it is near the point, or if only noise keeps it from that,
 * magnified by a far bound on a variable.
 */
async function boundOfOptimum(
  store: IncumbentStore,
  point: Verified,
  claim: Claim,
  dual: DualCheck,
): Promise<{ bound?: number; isSettled: boolean }> {
  const { problem, settings } = store;
  const sign = signOf(problem);
  const allowed = Math.max(settings.gap, settings.tolerance);
  const isNear = (bound?: number): boolean => bound !== undefined && gapFrom(point, bound) <= allowed;
  // A variance is never negative, though the duals of a singular one that was rounded cannot show it.
  const floor =
    problem.quadratic && problem.objective.every((cost) => cost === 0) ? problem.offset : undefined;
  const near = [dual.bound, store.bound?.value, floor].find(isNear);
  if (near !== undefined || claim.residuals === 'norm') return { bound: near, isSettled: true };

  const boxed = await boundInImpliedBox(store, point.x, claim.duals!, point);
  const valid = [dual.bound, boxed, store.bound?.value].filter((bound) => bound !== undefined);
  const [best = claim.trusted ? claim.bound : undefined] = valid.sort((a, b) => sign * (b - a));
  return { bound: best, isSettled: isNear(valid[0]) || isNear(dual.relaxedBound) };
}

async function verifyBound(
  store: IncumbentStore,
  { bound, duals, solver, trusted, x }: Claim,
): Promise<Refusal> {
  if (duals) {
    // A quadratic objective's duals belong to its tangent at their point.
    const at = (store.problem.quadratic && x) ?? new Float64Array(store.problem.objective.length);
    const { dual, reducedCosts } = await checkDuals(store, at, duals);
    const value =
      dual.bound ??
      (store.problem.integer ? await boundInImpliedBox(store, at, duals, store.best) : undefined);
    if (value === undefined) return 'its duals are not feasible';
    if (store.refutes(value)) return refutation(store);
    store.addBound({ value, solver, checked: true, duals, reducedCosts });
  } else if (bound !== undefined) {
    if (!trusted) return UNSUPPORTED;
    if (store.refutes(bound)) return refutation(store);
    store.addBound({ value: bound, solver, checked: false });
  }
  return undefined;
}

async function verifyInfeasible(store: IncumbentStore, { ray, solver, trusted }: Claim): Promise<Refusal> {
  if (!ray && !trusted) return UNSUPPORTED;
  if (ray && !(await store.checker.dualRay(ray))) return 'its ray does not prove it';
  if (store.best) return refutation(store);
  store.decide({ status: 'infeasible', solver });
  return undefined;
}

async function verifyUnbounded(
  store: IncumbentStore,
  { ray, solver, status, trusted, x }: Claim,
): Promise<Refusal> {
  if (x) await store.offer(x, solver);
  if (!ray && !trusted) return UNSUPPORTED;
  if (ray && !(await store.checker.primalRay(ray))) return 'its ray does not prove it';
  if (store.best && store.bound?.checked) return `a checked bound of ${store.bound.value} refutes it`;
  // A ray shows only that a feasible point, if there is one, can be improved without end.
  const feasible = store.best !== undefined || (trusted && status === 'unbounded');
  if (ray) store.warn(describeRay(store.problem, ray));
  store.decide({ status: feasible ? 'unbounded' : 'infeasible-or-unbounded', solver });
  return undefined;
}
