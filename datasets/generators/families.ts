/** The table of generators. A linear family's largest size keeps its nonzeros below 2^31. */
import { InputError } from '../../core/input/errors.js';
import type { GivenProblem, KindName } from '../../core/kinds/types.js';
import { linearProblemOf, type LinearGenerator } from './columns.js';
import { seeded } from './draws.js';
import { cover, flow, plan, qap, shortage, transport } from './lp.js';
import { facility, knapsack, lotSizing, setCover } from './mip.js';
import { limitedPortfolio, portfolio } from './portfolios.js';
import { control, lasso, sparseQp } from './qp.js';
import { deliveries, shipments, type RoutingGenerator, type RoutingShape } from './routing.js';

/** Part of a cached file's name. Raise it when any family comes to give another problem for the same arguments. */
export const EDITION = 1;

export interface Family {
  kind: 'lp' | 'mip' | 'qp' | 'miqp' | 'routing';
  /** The least and the greatest size. */
  sizes: readonly [number, number];
  about: string;
}

export interface ProblemGenerator extends Family {
  problemKind: KindName;
  /** `shape` has only the options that were given. */
  generate(
    options: { name: string; size: number; seed: number; signal?: AbortSignal },
    shape: RoutingShape,
  ): GivenProblem | Promise<GivenProblem>;
}

function linear(
  kind: Exclude<Family['kind'], 'routing'>,
  generator: LinearGenerator,
  sizes: Family['sizes'],
  about: string,
  maximize = false,
): ProblemGenerator {
  const generate: ProblemGenerator['generate'] = (options, shape) => {
    const path = Object.keys(shape).at(0);
    if (path)
      throw new InputError(`it applies to routing families, and '${options.name}' is linear`, { path });
    return linearProblemOf({ generator, maximize }, options);
  };
  return { kind, problemKind: 'linear', sizes, about, generate };
}

function routing(generator: RoutingGenerator, defaults: RoutingShape, about: string): ProblemGenerator {
  const generate: ProblemGenerator['generate'] = ({ size, seed }, shape) =>
    generator(size, { ...defaults, ...shape }, seeded(seed));
  return { kind: 'routing', problemKind: 'routing', sizes: [1, 1e6], about, generate };
}

export const linearFamilies = {
  transport: linear('lp', transport, [4, 30_000], 'SIZE sources ship to SIZE sinks'),
  cover: linear('lp', cover, [50, 1e8], 'Covering relaxation with SIZE columns'),
  flow: linear('lp', flow, [4, 500], 'SIZE commodities on a SIZE by SIZE torus'),
  qap: linear('lp', qap, [4, 170], 'Relaxed quadratic assignment of SIZE facilities'),
  plan: linear('lp', plan, [4, 2e6], 'SIZE products on shared machines over 100 periods'),
  shortage: linear('lp', shortage, [4, 30_000], 'Infeasible: SIZE sources hold too little for SIZE sinks'),
  facility: linear('mip', facility, [4, 10_000], 'Which of SIZE sites to open for 4 SIZE customers'),
  'set-cover': linear('mip', setCover, [4, 1e8], 'Cover SIZE / 5 elements from SIZE sets'),
  knapsack: linear('mip', knapsack, [4, 1e8], 'SIZE items, 10 resources; maximizes', true),
  'lot-sizing': linear('mip', lotSizing, [4, 1e7], 'SIZE products with set-ups over 20 weeks'),
  portfolio: linear('qp', portfolio, [4, 5e7], 'Risk against return for SIZE assets and SIZE / 100 factors'),
  lasso: linear('qp', lasso, [4, 2e7], 'Sparse regression of 5 SIZE samples on SIZE features'),
  control: linear('qp', control, [9, 1e7], 'Steer SIZE states with SIZE / 2 inputs over 20 steps'),
  'sparse-qp': linear('qp', sparseQp, [10, 2e7], 'Random sparse Q and rows, with SIZE variables'),
  'limited-portfolio': linear(
    'miqp',
    limitedPortfolio,
    [4, 20_000],
    'Least risk from a tenth of SIZE assets',
  ),
};

export const routingFamilies = {
  tsp: routing(deliveries, { vehicles: 1 }, 'One tour of SIZE stops'),
  cvrp: routing(deliveries, { capacity: 100 }, 'SIZE deliveries from one depot'),
  vrptw: routing(deliveries, { capacity: 100, windows: true }, 'SIZE deliveries in one-hour windows'),
  pdptw: routing(shipments, { capacity: 25, windows: true }, 'SIZE / 2 shipments in one-hour windows'),
};

export type LinearFamilyName = keyof typeof linearFamilies;
export type RoutingFamilyName = keyof typeof routingFamilies;
export type FamilyName = LinearFamilyName | RoutingFamilyName;

export const families = new Map<string, ProblemGenerator>(
  Object.entries({ ...linearFamilies, ...routingFamilies }),
);

export function listFamilies(): (Family & { name: FamilyName })[] {
  return [...families].map(([name, { kind, sizes, about }]) => ({
    name: name as FamilyName,
    kind,
    sizes: [...sizes],
    about,
  }));
}
