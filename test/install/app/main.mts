// A user's program. The tests also compile and run it as main.cts.
import { DeviceError, listDevices, Model, readProblem, solve, sum, type Result } from 'incumbent';
import { runSuite } from 'incumbent/bench';
import { generateProblem } from 'incumbent/datasets';
import { connect, QueueError } from 'incumbent/queue';

async function main(): Promise<void> {
  const worth = [9, 5, 6];
  const model = new Model();
  const take = model.binaries('take', worth);
  model.add('weight', sum(worth, (item) => take.get(item).times(item === 9 ? 5 : 3)).le(7));
  model.maximize(sum(worth, (item) => take.get(item).times(item)));
  const mip = await solve(model);

  const file = await readProblem('node_modules/incumbent/datasets/examples/furniture.mps');
  const lp: Result = await solve(file, { solvers: ['pdlp'] });

  const corners = [
    { x: 0, y: 0 },
    { x: 3, y: 0 },
    { x: 3, y: 4 },
  ];
  const jobs = [1, 2].map((location) => ({ id: `job ${location}`, location }));
  const plan = await solve({
    kind: 'routing',
    locations: corners,
    vehicles: [{ id: 'van', start: 0, end: 0 }],
    jobs,
  });

  // @ts-expect-error An unsolved result has no objective, so this compiles only if the types are lost.
  const unchecked: number = lp.objective;
  const missing = await solve(file, { device: 'cuda:99' }).catch(
    (error: unknown) => error instanceof DeviceError,
  );
  const withoutPeers = await connect({ redis: 'redis://127.0.0.1:1' }).catch(
    (error: unknown) => error instanceof QueueError && error.message,
  );
  console.log(
    JSON.stringify({
      mip: mip.status === 'optimal' && mip.objective,
      lp: lp.status === 'optimal' && unchecked,
      plan: plan.objective,
      generated: (await generateProblem('cover', { size: 50 })).objective.length,
      bench: typeof runSuite,
      missing,
      withoutPeers,
      devices: await listDevices(),
    }),
  );
}

void main();
