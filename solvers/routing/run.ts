import { Stopped } from '../../core/input/errors.js';
import { screening, screeningOf, openTasks } from '../../core/routing/screening.js';
import { describeImpossible } from '../../core/routing/reasons.js';
import type { CompiledContext } from '../../core/routing/solver.js';
import { inSlices } from '../../core/run/slices.js';
import type { Outcome } from '../../core/run/solver.js';
import { Backends } from './backends.js';
import { SearchModel } from './model.js';
import { runPhases } from './phases.js';
import { relationsOf } from './relations.js';
import { Search } from './search.js';
import { tablesOf } from './tables.js';

export async function run(
  context: CompiledContext,
  { exact, graphs }: { exact: boolean; graphs: boolean },
): Promise<Outcome | void> {
  const deadline = performance.now() + 1000 * context.options.timeLimitSeconds;
  const { instance, signal, log } = context;
  log?.phase('set-up');
  // A copy that is lent to a user's solver has not been screened.
  if (!screeningOf(instance).isBegun) await inSlices(screening(instance, openTasks(instance)), { signal });
  if (signal.aborted) return;
  if (log) for (const line of describeImpossible(instance)) log.line(line);
  const model = await inSlices(SearchModel.of(instance));
  const relations = relationsOf(model);
  const backends = new Backends(
    context,
    await inSlices(tablesOf(model, relations)),
    graphs,
    relations.linked.size > 0,
  );
  let search: Search | undefined;
  const forget = context.onIncumbent((incumbent) => search?.receive(incumbent));
  try {
    search = new Search(context, model, backends, await backends.analyze(), deadline);
    return await runPhases(search, exact);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  } finally {
    forget();
    await Promise.resolve(search?.close()).finally(() => backends.close());
  }
}
