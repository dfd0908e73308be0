import type { LinearRunState } from '../../core/linear/state.js';
import { openingLines } from '../../core/run/choices.js';
import { SolveLog } from '../../core/run/log.js';
import type { Settings } from '../../core/run/options.js';
import { atOnce } from '../../core/run/slices.js';
import type { Attempt } from './attempt.js';
import { NAME } from './work.js';

/** Writes the log of an attempt once it has ended. It throws what the caller's function throws. */
export function logAttempt(state: LinearRunState, settings: Settings, { result, incumbents }: Attempt): void {
  if (!settings.log) return;
  const log = new SolveLog(settings.log, (error) => {
    throw error;
  });
  const why = "it is quickest on the caller's own thread";
  const opening = openingLines(
    state.noun,
    atOnce(state.describe()),
    settings,
    [{ solver: { name: NAME } }],
    why,
  );
  for (const line of [...opening, ...result.warnings.map((it) => `Warning: ${it}`)]) log.line(line);
  for (const incumbent of incumbents) log.row('incumbent', incumbent);
  log.spend('validation', result.stats.setupSeconds);
  log.spend(NAME, result.stats.solveSeconds);
  log.end(result);
}
