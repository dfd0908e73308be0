import { expect, it } from 'vitest';
import { defineSolver, type Plan, type RoutingProblem } from '../../index.js';
import { decode, encode } from '../../queue/codec.js';
import { Link } from '../../queue/link.js';
import type { Best } from '../../queue/outcome.js';
import { prepareJob } from '../../queue/prepare.js';
import { JobRecord } from '../../queue/record.js';
import { awkward, fleet } from '../formats/routing/fleet.js';
import { describeWithRedis, endless, next, waiting } from './setting.js';

const pair: RoutingProblem = {
  kind: 'routing',
  locations: [0, 100, 90].map((x) => ({ x, y: 0 })),
  vehicles: [
    { id: 'far', start: 0, end: 0 },
    { id: 'near', start: 1, end: 1 },
  ],
  jobs: [{ id: 'a', location: 2 }],
};
const by = (vehicle: string): Plan => ({ routes: [{ vehicle, stops: [{ id: 'a' }] }] });

it('the codec keeps an object that has its own mark, round long lists too', async () => {
  const long = Array.from({ length: 10_001 }, (_, at) => (at % 5000 ? at : awkward));
  const value = [awkward, { '\0': long, rest: { '\0': ['Object'], own: long } }];
  expect(await decode(await encode(value), 'it')).toEqual(value);
});

it('only a job that an earlier worker could not run has version 2', async () => {
  const jobs = [
    prepareJob(pair),
    prepareJob(fleet as RoutingProblem),
    prepareJob(pair, { start: by('far'), changeCost: 0 }),
  ];
  const versions = await Promise.all(jobs.map(async (job) => (await job.encode()).spec.formatVersion));
  expect(versions).toEqual([1, 2, 2]);
});

describeWithRedis('rules for fleets', (open) => {
  it('travel to replicas and back, with meta and numeric ids', async () => {
    const setting = open();
    await setting.worker({ concurrency: 2 });
    const result = await setting.client().solve(fleet, { iterationLimit: 200, replicas: 2 });
    expect(result.routes).toMatchObject([{ vehicle: 1, meta: awkward }]);
    expect(result.routes[0].stops[1]).toMatchObject({ id: 0, late: 6, setup: 2, meta: awkward });
    expect(result.routes[0].stops[2].type).toBe('reload');
    expect(result.unassigned).toMatchObject([{ id: '<piano>', meta: '-Infinity' }]);
  });

  it('meta that is not JSON is never queued', async () => {
    const run = open()
      .client()
      .solve({ ...pair, jobs: [{ id: 'a', location: 2, meta: new Date() }] });
    await expect(run).rejects.toMatchObject({ code: 'InputError', path: 'jobs[0].meta' });
  });

  it('a rank of any length is stored only if it is better, and one of three as release 1 has it', async () => {
    const setting = open();
    const link = await Link.open({
      redis: setting.url,
      queue: setting.queue,
      outageSeconds: 8,
      onWarning() {},
    });
    const [long, short] = ['long', 'short'].map((id) => new JobRecord(link, id));
    for (const record of [long, short]) await record.create(await prepareJob(pair).encode());
    const improve = (record: JobRecord, ...rank: number[]) => record.improve({ rank } as unknown as Best);
    const levels = new Array<number>(9000).fill(0);

    expect(await improve(long, ...levels, 1, 5)).toBe(1);
    expect(await improve(long, ...levels, 1, 5)).toBeUndefined();
    expect(await improve(long, ...levels, 2, 1)).toBeUndefined();
    expect(await improve(long, ...levels, 0, 1e21)).toBe(2);
    expect((await long.state()).rank).toEqual([...levels, 0, 1e21]);

    await setting.redis().hset(setting.keyOf('short'), { rank1: 0, rank2: 0, rank3: 7.5 });
    expect(await improve(short, 0, 0, 8)).toBeUndefined();
    expect(await improve(short, 0, 0, -7)).toBe(1);
    expect(await setting.redis().hget(setting.keyOf('short'), 'rank3')).toBe('-7');
    link.close();
  });

  it("changes count from the job's start, also for a worker that takes over", async () => {
    const setting = open();
    const first = await setting.worker({ solvers: [waiting] });
    const options = { ...endless, solvers: [waiting.name], start: by('far'), changeCost: 5 };
    const run = setting.client().solve(pair, options);
    await next(run, 'incumbent');
    expect(await run.offer(by('near'))).toEqual({ kept: true });
    await first.close();
    await setting.worker({ solvers: [defineSolver({ name: waiting.name, run() {} })] });
    expect(await run).toMatchObject({ objective: 20, changes: { stops: 1, cost: 5 } });
  });
});
