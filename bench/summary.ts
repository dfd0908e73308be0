/** What a suite came to, as text. */
import type { Baseline, Objectives } from './baseline.js';
import { ACCURACY, compare, summarize } from './metrics.js';
import { compareQuality, PROOF_ACCURACY, summarizeQuality } from './quality.js';
import type { BenchRun } from './results.js';
import { isRoutingRun, percentText, summarizePlans } from './routing.js';
import { gapText, seconds } from './table.js';

const listed = (names: string[]): string => (names.length ? `${names.length} (${names.join(', ')})` : '0');

function peerLine(label: string, runs: BenchRun[], objectives: Objectives): string[] {
  const { matched, peer, ours, ratio } = compareQuality(runs, objectives);
  if (matched === 0) return [];
  return [
    `${label}, on ${matched} matched: feasible ${peer.feasible} (ours ${ours.feasible}), ` +
      `mean primal gap ${gapText(peer.meanGap)} (ours ${gapText(ours.meanGap)}), ratio ${ratio?.toFixed(3) ?? '-'}`,
  ];
}

function qualityLines(runs: BenchRun[], baseline: Baseline): string[] {
  const lines: string[] = [];
  if (runs.some((run) => run.status !== 'failed' && run.integer)) {
    const { feasible, withBest, meanGap, proved, firstSolutionSeconds: first } = summarizeQuality(runs);
    lines.push(`Feasible: ${feasible} of ${runs.length}`);
    if (withBest > 0) {
      lines.push(
        `Mean primal gap: ${gapText(meanGap)} over ${withBest}`,
        `Proved optimal within ${PROOF_ACCURACY.toExponential()} of best: ${proved} of ${withBest}`,
      );
    }
    if (first !== undefined)
      lines.push(`First solution, geometric mean over the feasible: ${seconds(first)} s`);
  }
  for (const peer of Object.keys(runs[0].peers ?? {})) {
    const objectives = new Map(runs.map(({ name, peers }) => [name, peers?.[peer].objective ?? null]));
    lines.push(...peerLine(`${peer} alone`, runs, objectives));
    // They count as having no solution, which must not pass for a win unseen.
    const failed = runs.filter(({ peers }) => peers?.[peer].status === 'failed').map(({ name }) => name);
    if (failed.length > 0) lines.push(`${peer} alone, killed or failed: ${listed(failed)}`);
  }
  for (const [peer, objectives] of baseline.objectives) lines.push(...peerLine(peer, runs, objectives));
  return lines;
}

function planLines(runs: BenchRun[]): string[] {
  const { feasible, withFleet, reachedFleet, gaps, belowBest } = summarizePlans(runs);
  const lines = [`Feasible: ${feasible} of ${runs.length}`];
  if (withFleet > 0) lines.push(`Reached the fleet: ${reachedFleet} of ${withFleet}`);
  if (gaps.length > 0) {
    const mean = gaps.reduce((sum, { gap }) => sum + gap, 0) / gaps.length;
    lines.push(
      `Mean gap to best: ${percentText(mean)} over ${gaps.length}; worst ${percentText(gaps[0].gap)} (${gaps[0].name})`,
      `Below best: ${listed(belowBest)}`,
    );
  }
  return lines;
}

export function summaryLines(runs: BenchRun[], baseline: Baseline, timeLimitSeconds: number): string[] {
  if (runs.length === 0) return [];
  const { solved, failed, falseVerdicts, withBest, accurate, worst, solveSeconds, processSeconds } =
    summarize(runs, timeLimitSeconds);
  const faults = [`False verdicts: ${listed(falseVerdicts)}`, `Failed: ${listed(failed)}`];
  // A search for routes proves nothing and uses all its time, so counts of solved and mean times say nothing.
  if (runs.every((run) => run.status === 'failed' || isRoutingRun(run)) && failed.length < runs.length) {
    return [...planLines(runs), ...faults, ...qualityLines(runs, baseline)];
  }
  const worstError = worst ? `; worst error ${worst.error.toExponential(1)} (${worst.name})` : '';
  const lines = [
    `Solved: ${solved} of ${runs.length}`,
    ...(withBest
      ? [`Solved within ${ACCURACY.toExponential()} of best: ${accurate} of ${withBest}${worstError}`]
      : []),
    ...faults,
    `Geometric mean, an unsolved problem counted as ${timeLimitSeconds} s: ` +
      `solve ${seconds(solveSeconds)} s, process ${seconds(processSeconds)} s`,
  ];
  for (const [name, figures] of baseline.times) {
    const { matched, peer, ours, speedUp } = compare(runs, figures, timeLimitSeconds);
    if (matched === 0) continue;
    lines.push(
      `${name}, on ${matched} matched: solved ${peer.solved} (ours ${ours.solved}), ` +
        `solve ${seconds(peer.solveSeconds)} s (ours ${seconds(ours.solveSeconds)} s), speed-up ${speedUp.toFixed(2)}x`,
    );
  }
  return [...lines, ...qualityLines(runs, baseline)];
}
