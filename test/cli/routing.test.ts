import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeProblem, type Id, type RoutingProblem } from '../../index.js';
import { dispatch, plan } from '../formats/routing/dispatch.js';
import { triangle } from '../formats/routing/files.js';
import { fleet, fleetPlan } from '../formats/routing/fleet.js';
import { midShift, midShiftPlan } from '../formats/routing/mid-shift.js';
import { ENTRY, IMPORT_RUN, example, folder, incumbent, launch, write } from './command.js';

const quick = ['--time-limit', '0.3', '--device', 'cpu'];
const textOf = (name: string): string => readFileSync(join(folder, name), 'utf8');

async function stored(name: string, problem: RoutingProblem<Id>): Promise<string> {
  await writeProblem(join(folder, name), problem);
  return name;
}

// Its legs are 3, 4.4 and 5.325.
const tour = write('tour.tsp', triangle().replace('3 3 4', '3 3 4.4'));
const day = write('day.json', dispatch);
const blind = write('blind.json', { ...dispatch, locations: undefined });
const crowded = write('crowded.json', { ...dispatch, jobs: [{ id: 'twin', location: 2 }] });

test('reports routes and what is left out, and writes and draws the partial plan', async () => {
  const { status, stdout } = await incumbent(
    'solve',
    day,
    ...quick,
    '--output',
    'day.sol',
    '--plot',
    'day.geojson',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Status +infeasible.*\nObjective +6$/m);
  expect(stdout).toContain('Routes: 1, with 3 stop(s), distance 6 and duration 6');
  expect(stdout).toMatch(/^ {2}van +\d +3 +6 +6 +6 +\d +.*\+parcel > -parcel/m);
  expect(stdout).toMatch(/Unassigned: 1\n {2}piano +capacity: /);
  expect(textOf('day.sol')).toMatch(/Route #3:\nCost 6\n$/);
  expect(JSON.parse(textOf('day.geojson')).features).toHaveLength(6);
});

test('solve and evaluate agree under --rounding', async () => {
  const rounding = ['--rounding', 'one-decimal'];
  const solved = await incumbent('solve', tour, ...quick, ...rounding, '--json', '--output', 'tour.sol');
  expect(JSON.parse(solved.stdout)).toMatchObject({ objective: expect.closeTo(12.7, 9), unassigned: [] });
  const checked = await incumbent('evaluate', tour, 'tour.sol', ...rounding, '--plot', 'tour.svg');
  expect(checked.stdout).toMatch(/^Feasible +yes\nObjective +12\.7\n/);
  expect(textOf('tour.svg')).toContain('Objective 12.7 · 1 route');
  const rounded = await incumbent('evaluate', tour, write('result.json', solved.stdout), '--json');
  expect(JSON.parse(rounded.stdout)).toMatchObject({
    feasible: true,
    objective: 12,
    routes: [{ distance: 12 }],
  });
});

test('a stale .sol is a hint for --start, and an error for evaluate', async () => {
  const stale = write('stale.sol', 'Route #1: 2 7 1');
  const { warnings, objective } = JSON.parse(
    (await incumbent('solve', tour, ...quick, '--start', stale, '--json')).stdout,
  );
  expect(objective).toBe(12);
  expect(warnings).toContainEqual(expect.stringMatching(/^stale\.sol:1: there is no customer at location 7/));
  expect(await incumbent('evaluate', tour, stale)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^stale\.sol:1: /),
  });
});

test('evaluate marks what is allowed, lists it last, and shows a way home', async () => {
  const route = write('mid-shift-plan.json', midShiftPlan);
  const { status, stdout } = await incumbent('evaluate', await stored('mid-shift.json', midShift), route);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Feasible +yes\nObjective +60\nViolations +1 \(1 allowed\)\n {2}allowed: .*1 late/);
  expect(stdout).toMatch(/^ {2}homeward +0 +0 +4 +6 +40 +3 +-$/m);

  const jobs = [
    { ...midShift.jobs![0], windows: [[0, 5]] },
    { id: 'new', location: 3 },
  ];
  const busier = await incumbent('evaluate', await stored('busier.json', { ...midShift, jobs }), route);
  expect(busier.stdout).toMatch(
    /^Feasible +no\n.*\nViolations +2 \(1 allowed\)\n {2}'new' is not served\n {2}allowed: /,
  );
});

test('convert stores the flags in the problem', async () => {
  await incumbent('convert', tour, 'tour.json', '--rounding', 'none', '--minimize-vehicles');
  expect(JSON.parse(textOf('tour.json'))).toMatchObject({
    kind: 'routing',
    rounding: 'none',
    minimizeVehicles: true,
  });
});

test('Ctrl-C prints and draws the best plan so far', async () => {
  const prelude = `${IMPORT_RUN}
    const { on } = Run.prototype;
    Run.prototype.on = function (...rest) {
      on.call(this, 'incumbent', () => process.emit('SIGINT'));
      return on.apply(this, rest);
    };`;
  const start = ['--start', write('start.sol', 'Route #1: 1 2')];
  const { status, stdout } = await launch(['solve', tour, ...start, '--json', '--plot', 'cut.svg'], prelude)
    .ending;
  expect([status, JSON.parse(stdout).objective]).toEqual([130, 12]);
  expect(existsSync(join(folder, 'cut.svg'))).toBe(true);
});

test("a partial plan that outlives its device's failure is not called feasible", async () => {
  const prelude = `import { DeviceError, evaluate } from ${ENTRY};
    ${IMPORT_RUN}
    const { objective, routes, unassigned } = await evaluate(${JSON.stringify(dispatch)}, ${JSON.stringify(plan)});
    const best = { objective, routes, unassigned, seconds: 1, solver: 'ruin-recreate' };
    Run.prototype.then = (_, reject) => reject(Object.assign(new DeviceError('the card is gone'), { best }));`;
  const { status, stdout } = await launch(['solve', day, ...quick, '--json'], prelude).ending;
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'no-solution', objective: 17 });
});

test.each([
  [['solve', example, '--plot', 'a.svg'], /^--plot: it applies to routing problems/],
  [['solve', example, '--minimize-vehicles'], /^--minimize-vehicles: it applies to routing/],
  [['solve', tour, '--gap', '0.1'], /^--gap: it applies to linear problems/],
  [['solve', day, '--explain'], /^--explain: it applies to linear problems/],
  [['solve', tour, '--rounding', 'down'], /^--rounding: expected one of /],
  [['solve', day, '--rounding', 'none'], /^--rounding: .*has matrices/],
  [['solve', tour, '--plot', 'a.png'], /^a\.png: unknown file extension/],
  [['solve', write('bad.vrp', triangle('CAPACTY: 4'))], /^bad\.vrp:7: /],
  [['convert', tour, 'a.lp'], /^a\.lp: a routing problem can be written only as \.json/],
])('%j is refused', async (words, cause) => {
  expect(await incumbent(...words)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test.each([
  [['solve', blind, '--plot', 'a.svg'], /^a\.svg: the problem has no coordinates/],
  [['solve', tour, '--plot', 'a.geojson'], /^a\.geojson: GeoJSON needs latitudes/],
  [['solve', crowded, '--output', 'a.sol'], /^a\.sol: .*share location 2/],
])('%j says why it has no file, and prints the plan', async (words, cause) => {
  expect(await incumbent(...words, ...quick)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('Routes: '),
    stderr: expect.stringMatching(cause),
  });
});

test('reports trips, late stops, priorities and relations', async () => {
  const { stdout } = await incumbent(
    'evaluate',
    await stored('fleet.json', fleet),
    write('trips.json', fleetPlan),
  );
  expect(stdout).toMatch(/^ {2}1 +0 +2 .* 0 > \(reload\) > Infinity$/m);
  expect(stdout).toMatch(/Trips: 2\n.*\n {2}1 +1 +1 +0 +-\n {2}1 +2 +1 +40 +40\n/);
  expect(stdout).toMatch(/Late stops: 1\n.*\n {2}0 +10 +6 +1\n/);
  expect(stdout).toMatch(/Priorities: 3\n.*\n {2}2 +1 of 1 +-\n {2}1 +0 of 1 +<piano>\n/);
  expect(stdout).toContain('0 (1 at 10), Infinity (1 at 55), <piano> (left out)');
});

test('--change-cost keeps a stop with its vehicle unless moving it saves more', async () => {
  const locations = [0, 100, 90].map((x) => ({ x, y: 0 }));
  const vehicles = [0, 1].map((id) => ({ id, start: id, end: id }));
  const jobs = [
    { id: 7, location: 2 },
    { id: 8, location: 2, skills: ['crane'] },
  ];
  const file = await stored('pair.json', { kind: 'routing', locations, vehicles, jobs });
  const start = write('far.json', { routes: [{ vehicle: 0, stops: [{ id: 7 }] }] });
  const at = (cost: string) =>
    incumbent('solve', file, '--iteration-limit', '200', '--start', start, '--change-cost', cost);
  expect((await at('5')).stdout).toMatch(/^Objective +20\nChanges +1 stop.* cost of 5$[^]*^ {2}8 +skills/m);
  expect((await at('500')).stdout).toMatch(/^Objective +180\nChanges +0 stop/m);
  const unstarted = await incumbent('solve', file, '--change-cost', '5');
  expect(unstarted).toMatchObject({ status: 2, stderr: expect.stringContaining('needs a start') });
});
