import { expect, it } from 'vitest';
import { generateProblem } from '../../datasets/index.js';
import { defineSolver, evaluate, Model, pdlp, solve, type AnyIncumbent } from '../../index.js';
import { encode } from '../../queue/codec.js';
import { fleetProblem } from '../support/fleets.js';
import { dense, infeasible, workshop } from '../support/problems.js';
import { optimal } from '../support/results.js';
import { deliveries, describeWithRedis, endless, next, waiting } from './setting.js';

describeWithRedis('a client', (open) => {
  it('gets what solve gives, for each kind of problem', async () => {
    const setting = open();
    const [client, { info }] = [setting.client(), await setting.worker()];
    const repeatable = { iterationLimit: 2000, threads: 1, seed: 3 };
    const cases = [
      [workshop(), { solvers: ['highs'] }],
      [infeasible(), repeatable],
      [
        await generateProblem('flow', { size: 4 }),
        { solvers: [pdlp({ step: 'adaptive' })], iterationLimit: 50 },
      ],
      [await generateProblem('knapsack', { size: 20 }), { solvers: ['feasibility-jump'], ...repeatable }],
      [fleetProblem(30, ['capacity', 'windows', 'shipments', 'prizes']), repeatable],
    ] as const;
    for (const [problem, options] of cases) {
      const { stats, ...here } = await solve(problem, options);
      expect(await client.solve(problem, options)).toMatchObject({
        ...here,
        worker: info,
        stats: { iterations: stats.iterations },
      });
    }
    expect(setting.warnings).toEqual([]);
  });

  it('takes logic, ranked objectives and alternatives', async () => {
    const setting = open();
    await setting.worker();
    const model = new Model();
    const [x, y] = [model.integer('x', { lower: 3, upper: 6, orZero: true }), model.variable('y')];
    const wish = model.add('wish', x.ge(8), { penalty: 1 });
    model.anyOf('apart', [x.le(4), y.ge(2)]);
    model.objectives([{ minimize: y.times(2) }, { maximize: model.abs('far', x.minus(5)) }]);
    const options = { alternatives: 3, absoluteGap: 1e-6, start: { x: [1, 0, 0] } };
    const result = await setting.client().solve(model, options);
    const { alternatives, objectives, x: point } = optimal(await solve(model, options));
    expect(result).toMatchObject({ status: 'optimal', alternatives, objectives, x: point });
    expect([objectives, optimal(result).violation(wish), optimal(result).alternatives![1].value(x)]).toEqual([
      [4, 1],
      4,
      3,
    ]);
  });

  it('logs the job, its incumbents and how it ended', async () => {
    const setting = open();
    await setting.worker();
    const lines: string[] = [];
    const log = (line: string) => void lines.push(line);
    const result = await setting.client().solve(workshop(), { id: 'lo\ngged', solvers: ['highs'], log });
    expect(lines[0]).toBe("Job 'lo\\ngged' goes to a worker of the queue");
    expect(lines).toContainEqual(expect.stringMatching(/^\*.* highs$/));
    expect(lines).toContainEqual(expect.stringMatching(/^Status +optimal$/));
    expect(lines).toContain(`Objective  ${result.status === 'optimal' && result.objective}`);
  });

  it('stops a job whose log throws, and refuses a log that is no function', async () => {
    const setting = open();
    await setting.worker({ solvers: [waiting] });
    const client = setting.client();
    const log = () => {
      throw new Error('the disk is full');
    };
    await expect(client.solve(workshop(), { solvers: ['waiting'], log })).rejects.toThrow('the disk is full');
    await expect(client.solve(workshop(), { log: 'yes' as never })).rejects.toMatchObject({ path: 'log' });
  });

  it('reads a model through its expressions, as it was when it was submitted', async () => {
    const setting = open();
    await setting.worker();
    const model = new Model();
    const x = model.variable('x');
    const limit = model.add('limit', x.le(4));
    model.maximize(x.times(3));
    const run = setting.client().solve(model);
    model.add('later', x.le(1));
    const result = await run;
    expect(result.status === 'optimal' && [result.value(x), result.dual(limit)]).toEqual([4, 3]);
  });

  it('streams better and better plans and progress, and stops with the best', async () => {
    const setting = open();
    await setting.worker();
    const problem = await deliveries(600); // A smaller one may stop improving before a busy client has seen three plans.
    const run = setting.client().solve(problem, endless);
    const progress = next(run, 'progress');
    const seen: number[] = [];
    for await (const { objective } of run) if (seen.push(objective) === 3) break;
    const result = await run;
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => b - a));
    expect(await progress).toMatchObject({ solver: 'ruin-recreate' });
    expect(result).toMatchObject({ status: 'feasible', stopReason: 'aborted' });
    expect(result.objective).toBeLessThanOrEqual(seen[2]);
    expect(await evaluate(problem, result)).toMatchObject({ feasible: true, objective: result.objective });
  });

  it('has its offers judged, also those made before a worker came', async () => {
    const setting = open();
    const run = setting.client().solve(workshop(), { solvers: ['waiting'] });
    const x = [1, 0, 0];
    const early = run.offer({ x });
    x[0] = NaN;
    await setting.worker({ solvers: [waiting] });
    expect(await early).toEqual({ kept: true });
    expect(await run.offer({ x: [1e6, 0, 0] })).toEqual({
      kept: false,
      reason: expect.stringMatching(/violated|outside/),
    });
    expect(await run.offer({ x: [1] })).toEqual({
      kept: false,
      reason: expect.stringMatching(/one for each variable/),
    });
    run.stop();
    expect(await run).toMatchObject({ status: 'feasible', objective: 13, solver: 'offer' });
    expect(await run.offer({ x: [0, 0, 0] })).toMatchObject({ kept: false });
  });

  it('attaches to a job from its best so far, and to one that has ended', async () => {
    const setting = open();
    await setting.worker();
    const first = setting.client();
    const run = first.solve(await deliveries(), { ...endless, id: 'round: 1/2' });
    const { objective } = await next(run, 'incumbent');
    const left = run.catch((error) => error);
    await first.close();
    expect(await left).toMatchObject({ code: 'QueueError', best: { routes: expect.any(Array) } });

    const second = setting.client();
    const attached = second.attach(run.id);
    expect((await next(attached, 'incumbent')).objective).toBeLessThanOrEqual(objective);
    attached.stop();
    expect(await second.attach('round: 1/2')).toEqual(await attached);
    await expect(second.attach('other')).rejects.toMatchObject({
      code: 'QueueError',
      message: expect.stringMatching(/no job 'other'/),
    });
  });

  it('makes one job of one id, and refuses that id for another problem', async () => {
    const setting = open();
    const lines: string[] = [];
    await setting.worker({ concurrency: 2, onLog: (line) => lines.push(line) });
    const client = setting.client();
    const twice = await Promise.all([1, 2].map(() => client.solve(workshop(), { id: '7' })));
    expect([...twice, await client.solve(workshop(), { id: '7' })]).toEqual(Array(3).fill(twice[0]));
    expect(lines.filter((line) => line.endsWith('finished'))).toEqual(["job '7': finished"]);
    await expect(client.solve(infeasible(), { id: '7' })).rejects.toMatchObject({
      code: 'InputError',
      path: 'id',
    });
  });

  it('is served by priority, and then in order', async () => {
    const setting = open();
    const client = setting.client();
    const [order, runs]: [string[], Promise<unknown>[]] = [[], []];
    for (const [id, priority] of [
      ['c', 200],
      ['b1', undefined],
      ['b2', undefined],
      ['a', 1],
    ] as const) {
      runs.push(client.solve(workshop(), { id, priority }));
      await expect
        .poll(() => setting.redis().zcard(`incumbent:${setting.queue}:any:prioritized`))
        .toBe(runs.length);
    }
    await setting.worker({ onLog: (line) => line.endsWith('started') && order.push(line.split("'")[1]) });
    await Promise.all(runs);
    expect(order).toEqual(['a', 'b1', 'b2', 'c']);
  });

  it('warns once that no worker is alive, and keeps waiting', async () => {
    const setting = open();
    const run = setting.client().solve(workshop());
    await expect
      .poll(() => setting.warnings, { timeout: 20_000 })
      .toEqual([expect.stringMatching(/^no worker is alive/)]);
    await setting.worker();
    expect(await run).toMatchObject({ status: 'optimal', warnings: setting.warnings });
  });

  it('keeps a job for a GPU from workers without one, until its signal ends the wait', async () => {
    const setting = open();
    await setting.worker({ devices: ['cpu'] });
    const [client, controller] = [setting.client(), new AbortController()];
    const run = client.solve(await deliveries(5), { device: 'cuda', signal: controller.signal });
    await expect
      .poll(() => setting.warnings, { timeout: 20_000 })
      .toEqual([expect.stringMatching(/^no worker with a GPU/)]);
    controller.abort();
    expect(await run).toMatchObject({
      status: 'no-solution',
      stopReason: 'aborted',
      routes: [],
      unassigned: { length: 5 },
    });
    expect(await client.attach(run.id)).toMatchObject({ stopReason: 'aborted' });
    expect(await setting.redis().zcard(`incumbent:${setting.queue}:gpu:prioritized`)).toBe(0);
  });

  it('queues nothing under a signal that has aborted, and keeps a feasible start', async () => {
    const setting = open();
    const result = await setting
      .client()
      .solve(workshop(), { signal: AbortSignal.abort(), start: { x: [1, 0, 0] } });
    expect(result).toMatchObject({ status: 'feasible', objective: 13, stopReason: 'aborted' });
    expect(await setting.redis().keys(`*${setting.queue}*`)).toEqual([]);
  });

  it('leaves nothing of a job once its time is up', async () => {
    const setting = open();
    await setting.worker();
    const run = setting.client().solve(workshop(), { keepSeconds: 1 });
    await run;
    const redis = setting.redis();
    await expect.poll(() => redis.keys(`*${run.id}*`), { timeout: 20_000 }).toEqual([]);
  });

  it('ends with what it has seen, if Redis has forgotten that', async () => {
    const setting = open();
    const first = await setting.worker({ solvers: [waiting] });
    const run = setting.client().solve(workshop(), { solvers: ['waiting'], id: 'job' });
    await run.offer({ x: [1, 0, 0] });
    await first.close();
    const [key, blank] = [setting.keyOf('job'), await solve(workshop(), { signal: AbortSignal.abort() })];
    await setting
      .redis()
      .multi()
      .hdel(key, 'best', 'rank1', 'rank2', 'rank3')
      .hset(key, 'outcome', await encode({ result: blank }), 'ended', 1)
      .exec();
    expect(await run).toMatchObject({ status: 'feasible', objective: 13 });
  });

  it('fails a race only once every replica has failed', async () => {
    const setting = open();
    const fickle = defineSolver({
      name: 'fickle',
      async run({ options: { seed }, offer }) {
        if (seed !== 2) throw new Error('not this seed');
        await offer({ x: [1] });
      },
    });
    await setting.worker({ solvers: [fickle] });
    const race = (replicas: number) =>
      setting.client().solve(dense([-1], [], { integer: [1] }), { solvers: ['fickle'], replicas });
    expect(await race(3)).toMatchObject({ objective: -1 });
    await expect(race(2)).rejects.toMatchObject({ code: 'QueueError', message: 'not this seed' });
  });

  it('races replicas with different seeds, which share their incumbents', async () => {
    const setting = open();
    const relay = defineSolver({
      name: 'relay',
      // Each replica goes one step further, but only from where the one before it has got to.
      run: ({ options: { seed }, offer, onIncumbent, best, signal }) =>
        new Promise<void>((resolve) => {
          const step = (last?: AnyIncumbent) => {
            if ((last?.objective ?? 0) === -seed) void offer({ x: [seed + 1] });
            if (last?.objective === -3) resolve();
          };
          onIncumbent(step);
          step(best());
          signal.addEventListener('abort', () => resolve());
        }),
    });
    await setting.worker({ solvers: [relay], concurrency: 3 });
    const problem = dense([-1], [], { integer: [1], upper: [9] });
    expect(await setting.client().solve(problem, { solvers: ['relay'], replicas: 3 })).toMatchObject({
      objective: -3,
      solver: 'relay',
    });
  });

  it.each([
    [
      'matrix.columns[0]',
      { ...workshop(), matrix: { ...workshop().matrix, columns: workshop().matrix.columns.map(() => 99) } },
      {},
    ],
    ['vehicles', { kind: 'routing', vehicles: 3 }, {}],
    ['priority', workshop(), { priority: 0 }],
    ['replica', workshop(), { replica: 2 }],
    ['replicas', workshop(), { replicas: 2 }],
    ['tolerance', workshop(), { tolerance: -1 }],
    ['solvers[0]', workshop(), { solvers: [waiting] }],
  ])('refuses a bad %s before anything is queued', async (path, problem, options) => {
    const setting = open();
    await expect(setting.client().solve(problem as never, options)).rejects.toMatchObject({
      code: 'InputError',
      path,
    });
    expect(await setting.redis().keys(`*${setting.queue}*`)).toEqual([]);
  });
});
