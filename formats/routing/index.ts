import { parseProblem } from '../../core/routing/schema.js';
import { ROUTING_TEXT_FORMATS } from '../files/names.js';
import { jsonLine } from '../json/pieces.js';
import { requireJsonMeta } from '../../core/stored/meta.js';
import { isExtendedRouting } from '../../core/stored/routing-version.js';
import { EXTENDED_VERSION, FORMAT_VERSION } from '../json/problem.js';
import { routingProblemIn, setRounding } from '../json/routing.js';
import type { KindFormats, Read, ReadSettings } from '../kind-formats.js';
import { parseRoutingSol, stopsByLocation, routingSolPieces } from '../sol/routes.js';
import { checkTimedPlan, storedId, type TimedPlan } from './timed-plan.js';
import { z } from 'zod';
import { parse } from '../../core/input/schema.js';
import { withinBounds } from '../json/lists.js';
import type { RoutingProblem } from '../../core/routing/problem.js';
import { linesOf } from '../files/text-lines.js';
import { parseLiLim, parseSolomon, solomonStart } from '../solomon/read.js';
import { refusal, type Line, type Warn } from './lines.js';
import { parseVrplib } from '../vrplib/read.js';
import type { Input } from '../files/input.js';
import { textOf } from '../files/text-file.js';

// A stored result has many other fields, which are dropped.
const stop = z
  .object({
    id: storedId.optional(),
    type: z.enum(['start', 'job', 'pickup', 'delivery', 'break', 'reload', 'end']).optional(),
    location: z.unknown().optional(),
  })
  .refine(
    ({ type, location = 0 }) => type !== 'reload' || (Number.isInteger(location) && Number(location) >= 0),
    {
      message: 'expected a whole number from 0',
      path: ['location'],
    },
  )
  .transform(({ location, ...named }) =>
    named.type === 'reload' && location !== undefined ? { ...named, location: location as number } : named,
  );
const storedPlan = z.object({
  routes: z.array(z.object({ vehicle: storedId, copy: z.int().min(0).optional(), stops: z.array(stop) })),
});

/** Two formats share the extension. */
function parseTxt(lines: Line[], warn: Warn): RoutingProblem {
  if (solomonStart(lines) >= 0) return parseSolomon(lines);
  if (/^\d/.test(lines[0].text)) return parseLiLim(lines, warn);
  throw refusal(
    lines[0],
    "a .txt file must be in Solomon's format, which has a VEHICLE heading, or in Li and Lim's, which begins with three numbers",
  );
}

async function readRoutingText(
  format: string,
  input: Input,
  settings: ReadSettings,
): Promise<Read<'routing'>> {
  const warnings: Read['warnings'] = [];
  const warn: Warn = (line, text) => void warnings.push({ line, text });
  const lines = linesOf(await textOf(input, { signal: settings.signal }));
  const problem =
    format === 'txt'
      ? { ...parseTxt(lines, warn), rounding: settings.rounding ?? 'none' }
      : await parseVrplib(lines, format.toUpperCase(), { ...settings, warn });
  return { problem, warnings };
}

export const routingFormats: KindFormats<'routing'> = {
  extensions: ROUTING_TEXT_FORMATS,
  writable: [],
  readProblem: readRoutingText,
  resembles: (fields) => 'vehicles' in fields,
  problemFromJson: routingProblemIn,
  setRounding,
  writeProblem(_, problem) {
    requireJsonMeta(problem);
    return jsonLine({
      formatVersion: isExtendedRouting(problem) ? EXTENDED_VERSION : FORMAT_VERSION,
      ...problem,
    });
  },
  checkProblem: (problem) => void parseProblem(problem),
  checkSol: (problem) => void stopsByLocation(problem),
  solutionFromJson: (data) => withinBounds(data, storedPlan.shape, () => parse(storedPlan, data, 'solution')),
  solutionFromSol: (text, problem, onStale) => parseRoutingSol(text, problem!, onStale),
  writeSolution(format, given, plan: TimedPlan) {
    const problem = parseProblem(given);
    checkTimedPlan(plan);
    if (format !== 'json') return routingSolPieces(problem, plan.routes, plan.objective);
    requireJsonMeta(plan, 'result.');
    return jsonLine(plan);
  },
};
