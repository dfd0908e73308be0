/** A worker thread that runs `solve`, while the caller of `solveSync` waits. */
import { inconclusiveIn } from '../../core/input/warnings.js';
import { derived } from '../../core/linear/pack.js';
import { remember, warmStartFrom } from '../../core/linear/warm-start.js';
import { serveBlocking, type BlockingData } from '../../core/platform/blocking-thread.js';
import { workerData } from '../../core/platform/solver-thread.js';
import { solve } from '../solve.js';
import type { Reply, Request } from './protocol.js';

async function answer(
  { problem, options, memory, wantsLog }: Request,
  send: (reply: Reply) => void,
): Promise<void> {
  try {
    if (memory)
      remember((options.start as { x: Float64Array }).x, problem, memory.basis, memory.primalWeight);
    const result = await solve(derived(problem), {
      ...options,
      borrow: true,
      log: wantsLog && ((line) => send({ line })),
    });
    const left = 'x' in result ? warmStartFrom(problem, result.x, undefined) : undefined;
    send({ result, inconclusive: inconclusiveIn(result.warnings), memory: left });
  } catch (error) {
    const { code, message, reason, path } = error as Record<string, string>;
    send({ error: { code, message, reason, path } });
  }
}

serveBlocking<Request>(workerData as BlockingData, (request, send) => void answer(request, send));
