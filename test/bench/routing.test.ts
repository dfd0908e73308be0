import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeProblem } from '../../index.js';
import { folder, incumbent, write } from '../cli/command.js';
import { triangle } from '../formats/routing/files.js';
import { fleet } from '../formats/routing/fleet.js';

test('a routing suite gives the mean gap over the plans that reach the fleet', async () => {
  const loads = (capacity: number): string =>
    triangle(`CAPACITY: ${capacity}`, 'DEMAND_SECTION', '1 0', '2 4', '3 5');
  write('data/tour.tsp', triangle().replace('3 3 4', '3 3 4.4'));
  write('data/two.vrp', loads(5));
  write('data/heavy.vrp', loads(4));
  write('data/manifest.json', [
    { suite: 'routes', name: 'truncated', file: 'tour.tsp', best: 10, rounding: 'one-decimal' },
    { suite: 'routes', name: 'reached', file: 'two.vrp', best: 20, vehicles: 2 },
    { suite: 'routes', name: 'missed', file: 'two.vrp', best: 1, vehicles: 1 },
    { suite: 'routes', name: 'heavy', file: 'heavy.vrp', best: 6 },
  ]);
  const { stdout } = await incumbent(
    'bench',
    'routes',
    '--data',
    'data',
    '--time-limit',
    '0.3',
    '--device',
    'cpu',
    '--out',
    'out',
  );
  expect(stdout).toMatch(/^missed +optimal \(FALSE\) +16\.0+ +- +2\/1 +0 /m);
  expect(stdout.replace(/^ +/gm, '').replace(/  +/g, ': ')).toContain(
    'Feasible: 3 of 4\nReached the fleet: 1 of 2\nGap to best, mean: 3.50%\nGap to best, worst: 27.00% (truncated)\n',
  );
  expect(stdout).toMatch(
    /Better than the best known +1 \(reached\)\n[^]*False verdicts +3 \(truncated, missed, heavy\)$/m,
  );
  const { runs } = JSON.parse(readFileSync(join(folder, 'out/results.json'), 'utf8'));
  expect(runs[1]).toMatchObject({ objective: 16, plan: { vehicles: 2, unassigned: 0 } });
  expect(readFileSync(join(folder, 'out', runs[1].picture), 'utf8')).toContain('<svg');
  expect(runs[3]).toMatchObject({ incumbents: [] });
  expect(runs[3]).not.toHaveProperty('objective');
});

test('reloads and late stops are counted, drawn and reported', async () => {
  await writeProblem(join(folder, 'data/fleet.json'), fleet);
  write('data/manifest.json', [{ suite: 'fleets', name: 'fleet', file: 'fleet.json' }]);
  await incumbent(
    'bench',
    'fleets',
    '--data',
    'data',
    '--time-limit',
    '2',
    '--device',
    'cpu',
    '--out',
    'fleets',
  );
  const textOf = (name: string): string => readFileSync(join(folder, 'fleets', name), 'utf8');
  const [run] = JSON.parse(textOf('results.json')).runs;
  expect(run.plan).toEqual({ vehicles: 1, unassigned: 1, reloads: 1, lateStops: 1 });
  expect(textOf(run.picture)).toContain('class="trip"');
  expect(textOf('report.html')).toContain('1 unassigned; 1 reload; 1 late stop');
});
