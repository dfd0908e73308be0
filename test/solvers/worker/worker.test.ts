import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createResources, defineSolver, solve, type Solver } from '../../../index.js';
import { fleetProblem } from '../../support/fleets.js';
import { workshop } from '../../support/problems.js';
import { aborted, idle, optimal } from '../../support/results.js';
import { runScript } from '../../support/script.js';
import { workerFile, workerSolver } from '../../support/solver-files.js';

const resources = createResources({ threads: 4, device: 'cpu' });
const FIRST = 'await offer({ x: [1, 0, 0] });';

/** Solves with the given solver, and with a second that offers 46 once there is an incumbent. */
function besideAFollower(solver: Solver) {
  const follower = defineSolver({
    name: 'follower',
    async run({ onIncumbent, offer }) {
      await new Promise(onIncumbent);
      await offer({ x: [2, 6, 0] });
    },
  });
  return solve(workshop(), { solvers: [solver, follower], resources });
}

/** Keeps the grace from running out on a busy machine. */
function stopTheClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe('a solver in a worker', () => {
  it('has the problem and options, and can offer, report and prove', async () => {
    const mine = await workerSolver(`
      warn(JSON.stringify([[...problem.objective], options.seed, [...options.start.x], resources.threads]));
      warn(JSON.stringify([best().solver, await offer({ x: [2, 6, 0] }), best().objective]));
      for (let iterations = 1; iterations <= 1e5; iterations++) report({ iterations });
      return { status: 'optimal', duals: [0, 1.5, 1] };`);
    const result = optimal(await solve(workshop(), { solvers: [mine], seed: 7, start: { x: [1, 0, 0] } }));
    expect(result).toMatchObject({ objective: 46, solver: 'mine', stats: { iterations: 1e5 } });
    expect(result.warnings).toEqual([
      `mine: ${JSON.stringify([workshop().objective, 7, [1, 0, 0], 1])}`,
      'mine: ["start",{"kept":true},46]',
    ]);
  });

  it("sees others' incumbents and the signal from a loop that never yields", async () => {
    const mine = await workerSolver(`${FIRST}
      while (best().objective < 46);
      warn('saw ' + best().solver);
      report({ iterations: 1 });
      while (!signal.aborted);
      warn('saw the signal');`);
    stopTheClock();
    const run = besideAFollower(mine).on('progress', () => run.stop());
    expect((await run).warnings).toEqual(['mine: saw follower', 'mine: saw the signal']);
  });

  it("is told of others' incumbents while it waits", async () => {
    const mine = await workerSolver(`
      const heard = new Promise((resolve) => onIncumbent(({ solver }) => solver !== 'mine' && resolve(solver)));
      ${FIRST}
      warn(await heard);`);
    expect((await besideAFollower(mine)).warnings).toEqual(['mine: follower']);
  });

  it.each([
    ['linear', workshop()],
    ['routing', fleetProblem(6, [])],
  ])('can solve a %s sub-problem, with one thread in all', async (_, problem) => {
    const mine = await workerSolver(
      'await offer(await solve(problem, { resources, signal, timeLimitSeconds: 100 }));',
    );
    const result = await solve(problem, {
      solvers: [mine],
      resources: createResources({ threads: 1 }),
      timeLimitSeconds: Infinity,
    });
    const { objective } = (await solve(problem, { timeLimitSeconds: 100 })) as { objective: number };
    expect(result).toMatchObject({ solver: 'mine', objective: expect.closeTo(objective), warnings: [] });
  });

  it('counts against the threads', async () => {
    const spy = defineSolver({
      name: 'spy',
      threads: 'many',
      run: ({ options, warn }) => warn(`${options.threads}`),
    });
    const result = await solve(workshop(), { solvers: [await workerSolver(''), spy], resources });
    expect(result.warnings).toEqual(['spy: 3']);
  });

  it.each([
    ['throws', "throw new Error('boom');", 'mine failed: boom'],
    [
      'throws from a timer',
      "setTimeout(() => { throw new Error('boom'); }); await new Promise(() => {});",
      'mine failed: boom',
    ],
    [
      'drops a rejection',
      "Promise.reject(new Error('boom')); await new Promise(() => {});",
      'mine failed: boom',
    ],
    ['exits', 'process.exit(3);', 'mine failed: its worker exited with code 3'],
    ['returns what cannot be sent', 'return { status: () => {} };', /^mine failed: .*could not be cloned/],
    ['reports nonsense', "report({ iterations: 'many' });", /^mine failed: iterations: expected a number/],
    ['lies', "return { status: 'infeasible' };", /^mine's claim of 'infeasible' was not accepted/],
    [
      'floods offers',
      'for (let k = 0; k < 3000; k++) offer({ x: [99, 0, 0] });',
      /^mine offered a point that failed/,
    ],
  ])('that %s becomes a warning', async (_, body, warning) => {
    const result = await besideAFollower(await workerSolver(FIRST + body));
    expect(result).toMatchObject({ objective: 46, warnings: [expect.stringMatching(warning)] });
  });

  it('may end by throwing the abort', async () => {
    const solvers = [await workerSolver(`${FIRST} for (;;) signal.throwIfAborted();`)];
    stopTheClock();
    const run = solve(workshop(), { solvers }).on('incumbent', () => run.stop());
    expect(await run).toMatchObject({ stopReason: 'aborted', warnings: [] });
  });

  it('that is still loading when the run ends is dropped without a warning', async () => {
    const stopper = defineSolver({ name: 'stopper', run: ({ signal }) => (run.stop(), aborted(signal)) });
    const run = solve(workshop(), { solvers: [await workerSolver('for (;;);'), stopper, idle] });
    expect(await run).toMatchObject({ stopReason: 'aborted', warnings: [] });
  });

  it.each([
    ['spins', 'for (;;);'],
    ['offers for ever', 'for (;;) offer({ x: [1, 0, 0] });'],
    ['never settles', 'setInterval(() => {}, 1000); await new Promise(() => {});'],
  ])('that %s is terminated, and the process exits', async (_, body) => {
    const source = `
      const run = incumbent.solve(data.problem, { solvers: [await incumbent.loadSolver(data.file)] });
      const { objective, warnings } = await run.on('incumbent', () => run.stop());
      console.log(objective, warnings.join());`;
    expect(await runScript(source, { problem: workshop(), file: await workerFile(FIRST + body) })).toBe(
      '13 mine did not return within 100 ms of its signal, and was abandoned',
    );
  });

  it('keeps the process alive until it returns, and what it prints is kept', async () => {
    const file = await workerFile(`setInterval(() => {}, 1000); for (const n of [1, 2, 3]) console.log(n);`);
    const source = `void incumbent.solve(data.problem, { solvers: [await incumbent.loadSolver(data.file)] });`;
    expect(await runScript(source, { problem: workshop(), file })).toBe('1\n2\n3');
  });
});
