/** The picture of `--plot`. */
import { basename } from 'node:path';
import type { Problem } from '../core/problem.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import { fileOf, formatOf, inFile } from '../datasets/file-names.js';
import { jsonLine } from '../datasets/json-pieces.js';
import { positionsOf, routesToGeoJson } from '../datasets/routing/geojson.js';
import { locationsOf } from '../datasets/routing/scene.js';
import { routesToSvg } from '../datasets/routing/svg.js';
import type { TimedPlan } from '../datasets/routing/timed-plan.js';
import { checkWritable, writePieces } from '../datasets/write-file.js';

const PLOT_FORMATS = ['svg', 'geojson'] as const;

interface Given {
  file: string;
  plot?: string;
}

/** Refuses what could not be drawn or written now, not after a long solve. */
export async function checkPlot({ plot }: Given, problem: Problem): Promise<void> {
  if (plot === undefined || problem.kind !== 'routing') return;
  try {
    if (formatOf(fileOf(plot), PLOT_FORMATS) === 'svg') locationsOf(problem);
    else positionsOf(problem);
  } catch (error) {
    throw inFile(error, plot);
  }
  await checkWritable(plot);
}

export async function savePlot(
  { file, plot }: Given,
  problem: RoutingProblem,
  plan: TimedPlan,
): Promise<void> {
  if (plot === undefined) return;
  const pieces =
    formatOf(plot, PLOT_FORMATS) === 'svg'
      ? [routesToSvg(problem, plan, { title: basename(file) })]
      : jsonLine(routesToGeoJson(problem, plan));
  await writePieces(plot, pieces);
}
