import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createResources, defineSolver, DeviceError, solve, type Solver } from '../../index.js';
import { runSideBySide } from '../../core/run/schedule.js';
import { planted, workshop } from '../support/problems.js';
import { fleetProblem } from '../support/fleets.js';
import { aborted, idle, optimal, relativeError } from '../support/results.js';

describe('a portfolio', () => {
  it('does not count the time before the first plan against the default limit', async () => {
    const run = solve(fleetProblem(20, []));
    for (const until = performance.now() + 400; performance.now() < until;); // Longer than that limit.
    expect(await run).toMatchObject({ status: 'feasible', stopReason: 'time-limit', unassigned: [] });
  });

  it("hands one solver's incumbent to another, and ends both on a proof", async () => {
    const { promise: offered, resolve } = withResolvers();
    const finder = defineSolver({
      name: 'finder',
      run: ({ offer, signal }) =>
        offer({ x: [2, 6, 0] })
          .then(resolve)
          .then(() => aborted(signal)),
    });
    const prover = defineSolver({
      name: 'prover',
      async run({ best }) {
        await offered;
        expect(best()).toMatchObject({ objective: 46, solver: 'finder' });
        best()!.x.fill(NaN);
        return { status: 'optimal', duals: [0, 1.5, 1] };
      },
    });
    const result = optimal(await solve(workshop(), { solvers: [finder, prover] }));
    expect(result).toMatchObject({ solver: 'finder', x: Float64Array.of(2, 6, 0), warnings: [] });
  });

  it('checks against the original, whatever a solver does to its problem', async () => {
    const cheat = defineSolver({
      name: 'cheat',
      async run({ problem, offer }) {
        problem.rowUpper.fill(Infinity);
        await offer({ x: [9, 9, 9] });
      },
    });
    expect((await solve(workshop(), { solvers: [cheat] })).status).toBe('no-solution');
  });

  const broken = defineSolver({ name: 'broken', run: () => Promise.reject(new Error('boom')) });

  it('goes on, with a warning, past a solver that throws or does not accept', async () => {
    const picky = defineSolver({ name: 'picky', accepts: () => false, run: () => expect.unreachable() });
    const result = optimal(await solve(workshop(), { solvers: [broken, picky, 'highs'] }));
    expect(result.warnings).toEqual(['picky cannot solve this linear program', 'broken failed: boom']);
  });

  it('fails if every solver throws', async () => {
    await expect(solve(workshop(), { solvers: [broken] })).rejects.toThrow('boom');
  });

  it('keeps what a solver found before it threw', async () => {
    const brief = defineSolver({
      name: 'brief',
      run: ({ offer }) => offer({ x: [1, 0, 0] }).then(() => broken.run({} as never)),
    });
    expect(await solve(workshop(), { solvers: [brief] })).toMatchObject({
      objective: 13,
      warnings: ['brief failed: boom'],
    });
  });

  it('keeps its time limit beside a solver that loops on malformed offers', async () => {
    const spinner = defineSolver({
      name: 'spinner',
      async run({ offer, signal }) {
        while (!signal.aborted) await offer({ x: [] });
      },
    });
    expect((await solve(workshop(), { solvers: [spinner], timeLimitSeconds: 0.05 })).stopReason).toBe(
      'time-limit',
    );
  });

  it('finishes hundreds of simultaneous PDLP solves', async () => {
    const runs = Array.from({ length: 300 }, () => solve(workshop(), { solvers: ['pdlp'], device: 'cpu' }));
    for (const result of await Promise.all(runs)) optimal(result);
  });

  it('attaches the best so far to a DeviceError', async () => {
    const failing = defineSolver({ name: 'failing', run: () => Promise.reject(new DeviceError('lost')) });
    const run = solve(workshop(), { solvers: [failing], start: { x: [1, 0, 0] } });
    await expect(run).rejects.toMatchObject({ code: 'DeviceError', best: { objective: 13 } });
  });

  it('solves a small LP exactly and races on a larger one by default', async () => {
    expect(optimal(await solve(workshop()))).toMatchObject({
      solver: 'branch-and-cut',
      objective: 46,
      device: 'cpu',
    });
    const { problem, optimum } = planted(2500, 9000, 1, () => 22);
    const result = optimal(await solve(problem, { resources: createResources({ threads: 2 }) }));
    expect(relativeError(result.objective, optimum)).toBeLessThan(1e-5);
  });
});

function withResolvers() {
  let resolve!: (value?: unknown) => void;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

describe('the schedule', () => {
  const entry = (name: string, threads: Solver['threads']) => ({ solver: { ...idle, name, threads } });
  async function trace(entries: ReturnType<typeof entry>[], threads: number, abortAfter?: string) {
    const controller = new AbortController();
    const log: string[] = [];
    await runSideBySide(entries, threads, controller.signal, async ({ solver: { name } }, share) => {
      log.push(`${name}×${share}`);
      await Promise.resolve();
      if (name === abortAfter) controller.abort();
      log.push(`/${name}`);
    });
    return log.join(' ');
  }

  it('shares the threads out', async () => {
    const entries = [entry('a', 'many'), entry('b', 'one'), entry('c', 'many'), entry('d', 'none')];
    expect(await trace(entries, 8)).toBe('a×4 b×1 c×3 d×1 /a /b /c /d');
  });

  it('makes solvers take turns where threads are short', async () => {
    expect(await trace([entry('a', 'one'), entry('b', 'many')], 1)).toBe('a×1 /a b×1 /b');
  });

  it('starts no more solvers after the end', async () => {
    expect(await trace([entry('a', 'one'), entry('b', 'many')], 1, 'a')).toBe('a×1 /a');
  });
});

describe('resources', () => {
  it('with a number of threads let that many outside workers run, the newest first and then in turns', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const resources = createResources({ threads: 2 }).with({ device: 'cpu' });
    const open = [false, false, false];
    const leave = open.map((_, worker) => resources.occupy(1, (isOpen) => (open[worker] = isOpen)));
    expect(open).toEqual([false, true, true]);
    vi.advanceTimersToNextTimer();
    expect(open).toEqual([true, false, true]);
    const leaveFixed = resources.occupy(1);
    expect(open).toEqual([true, false, false]);
    leaveFixed();
    leave[0]();
    expect(open).toEqual([true, true, true]);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('are copied by with(), and cap the threads of a solve', async () => {
    const first = createResources({ device: 'cpu', threads: 3 });
    const second = first.with({ threads: 5 });
    expect([first, second]).toMatchObject([
      { device: 'cpu', threads: 3 },
      { device: 'cpu', threads: 5 },
    ]);
    const seen: unknown[] = [];
    const spy = defineSolver({
      name: 'spy',
      threads: 'many',
      run: ({ options }) => void seen.push([options.device, options.threads]),
    });
    await solve(workshop(), { solvers: [spy], resources: second });
    await solve(workshop(), { solvers: [spy], resources: second, threads: 2, device: 'auto' });
    await solve(workshop(), { solvers: [spy], resources: first, threads: 64 });
    expect(seen).toEqual([
      ['cpu', 5],
      ['auto', 2],
      ['cpu', 3],
    ]);
  });
});
