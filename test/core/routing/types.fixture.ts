/** Compiled, never run. It imports the built declarations, which are what a user's compiler sees. */
import { defineSolver, evaluate, solve, travelOf, valuesByName } from 'incumbent';
import type { LinearProblem, Problem, RoutingProblem, RoutingResult } from 'incumbent';

declare const routing: RoutingProblem;
declare const linear: LinearProblem;
declare const either: Problem;
declare const x: number[];
declare const send: (...values: (number | string | undefined)[]) => void;

const run = solve(routing, { timeLimitSeconds: 1 });
run.on('incumbent', ({ routes, unassigned }) => send(routes[0].stops[0].arrival, unassigned[0].reason));
for await (const { routes } of run) await run.offer({ routes });
const result: RoutingResult = await run;
send(result.objective, (await evaluate(routing, result)).violations[0].job);
solve(routing, { start: result });
solve({ kind: 'routing', vehicles: [{ id: 'van', shift: [0, 9] }] }).then(({ routes }) => routes);
// @ts-expect-error a plan has no variables
send(result.x);
// @ts-expect-error a linear result has no routes
send((await solve(linear)).routes);
// @ts-expect-error a misspelt field
solve({ kind: 'routing', vehicles: [{ id: 'van', capcity: [1] }] });

const unknown = await solve(either);
if (unknown.status === 'optimal') send(unknown.objective, unknown.stats.solveSeconds);
if ('routes' in unknown) send(unknown.routes.length);
else if (unknown.status === 'feasible') send(unknown.x[0], valuesByName(either, unknown).a);
send((await evaluate(either, unknown)).violations[0].message);

const solvers = [
  defineSolver({
    name: 'linear',
    accepts: (problem) => problem.kind === 'linear',
    async run({ problem, options, best, offer }) {
      const { kept, reason } = await offer({ x });
      send(problem.lower[0], options.start?.x[0], best()?.x[0], kept ? 1 : reason);
      // @ts-expect-error it takes no plans
      await offer({ routes: [] });
    },
  }),
  defineSolver({
    name: 'routing',
    accepts: (problem) => problem.kind === 'routing',
    async run({ problem, options, best, offer }) {
      send(travelOf(problem).distance(0, 1), options.start?.routes.length, best()?.unassigned.length);
      await offer({ routes: [{ vehicle: problem.vehicles[0].id, stops: [{ id: 'a' }] }] });
      return { status: 'optimal', trusted: true };
    },
  }),
  defineSolver({
    name: 'both',
    run: async ({ problem, offer }) => void (await offer(problem.kind === 'linear' ? { x } : { routes: [] })),
  }),
  defineSolver({
    name: 'choosy',
    accepts: (problem) => problem.kind === 'routing' && !problem.shipments,
    run: ({ problem }) => send(problem.kind === 'routing' ? problem.vehicles.length : 0),
  }),
];
solve(either, { solvers });

// Built apart from the call, a window is inferred as a list of any length.
const apart = { id: 'school', location: 1, windows: [[0, 10]] };
const resting = { id: 'van', shift: [0, 99], breaks: [{ id: 'lunch', window: [5, 9], duration: 1 }] };
void solve({ kind: 'routing', vehicles: [resting], jobs: [apart] });

// Ids come back with the type that they were given.
declare const text: (id: string | undefined) => void;
declare const figure: (id: number | undefined) => void;
declare const numbered: RoutingProblem<number>;
const named = await solve({ kind: 'routing', vehicles: [{ id: 'van' }], jobs: [{ id: 'a', location: 0 }] });
for (const { routes, unassigned } of [result, named])
  [routes[0].vehicle, routes[0].stops[0].id, unassigned[0].id].map(text);
text((await evaluate(routing, result)).violations[0].job);
const counted = await solve(numbered);
[counted.routes[0].vehicle, counted.routes[0].stops[0].id, counted.unassigned[0].id].map(figure);
figure((await evaluate(numbered, counted)).violations[0].job);
figure((await solve({ kind: 'routing', vehicles: [{ id: 1 }] })).routes[0].vehicle);
solve(numbered, { start: counted, changeCost: 1 }).on('incumbent', ({ routes }) => figure(routes[0].vehicle));
// @ts-expect-error its ids are numbers
text(counted.routes[0].vehicle);
// @ts-expect-error its ids are strings
figure(named.routes[0].vehicle);
