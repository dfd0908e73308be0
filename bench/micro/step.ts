/** A PDLP step alone: no set-up, no judging of points, and one call into native code for many iterations. */
import { resolveDevice } from '../../core/devices.js';
import type { PackedLinearProblem } from '../../core/problem.js';
import { createResources } from '../../core/resources.js';
import type { DeviceName } from '../../core/result.js';
import { adaptiveRule } from '../../solvers/pdlp/adaptive.js';
import { halpernRule } from '../../solvers/pdlp/halpern.js';
import { estimateNorm } from '../../solvers/pdlp/norm.js';
import { openSession } from '../../solvers/pdlp/session.js';
import { time } from './timing.js';

interface Variant {
  step: 'halpern' | 'adaptive';
  device: DeviceName;
  threads: number;
  graphs: boolean;
}

async function timeStep(problem: PackedLinearProblem, variant: Variant): Promise<object> {
  const { step, device, threads, graphs } = variant;
  const onGpu = device !== 'cpu';
  const session = openSession(problem);
  try {
    const prepared = await session.prepare(createResources({ device }).handle, {
      step,
      onGpu,
      threads,
      graphs,
    });
    const start = await session.start();
    const rule =
      step === 'halpern'
        ? halpernRule(prepared, await estimateNorm(session, 0))
        : adaptiveRule(prepared, start);
    const iterations = prepared.grain * Math.ceil((onGpu ? 400 : 40) / prepared.grain);
    const { medianMilliseconds, spread } = await time(() => session.step({ iterations, judge: false }), {
      // Every sample does the same work, and none runs on a point that has already converged.
      async beforeEach() {
        await session.start();
        await session.step({ restart: rule.first, iterations: 1, judge: false });
      },
    });
    const microseconds = Number(((1000 * medianMilliseconds) / iterations).toPrecision(3));
    return { step, device, ...(onGpu ? { graphs } : { threads }), 'µs an iteration': microseconds, spread };
  } finally {
    session.close();
  }
}

export async function timeSteps(problem: PackedLinearProblem): Promise<object[]> {
  const all = createResources().threads;
  const device = await resolveDevice('auto');
  const places: Omit<Variant, 'step'>[] = [
    ...[...new Set([1, all])].map((threads) => ({ device: 'cpu' as const, threads, graphs: false })),
    ...(device === 'cpu' ? [] : [true, false]).map((graphs) => ({ device, threads: all, graphs })),
  ];
  const rows = [];
  for (const step of ['halpern', 'adaptive'] as const) {
    for (const place of places) rows.push(await timeStep(problem, { step, ...place }));
  }
  return rows;
}
