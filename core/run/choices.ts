import { whyWebAssembly } from '../platform/compute.js';
import type { Settings } from './options.js';

/** The lines of the log on the problem, the options in force, the compute module, and the solvers that were chosen. */
export function openingLines(
  noun: string,
  [first, ...rest]: string[],
  settings: Settings,
  entries: readonly { solver: { name: string } }[],
  why?: string,
): string[] {
  const { timeLimitSeconds, iterationLimit, tolerance, gap, device, threads, seed } = settings;
  const options = [
    timeLimitSeconds < Infinity ? `time limit ${Number(timeLimitSeconds.toFixed(3))} s` : 'no time limit',
    ...(iterationLimit < Infinity ? [`iteration limit ${iterationLimit}`] : []),
    `tolerance ${tolerance.toExponential()}, gap ${gap.toExponential()}`,
    ...(settings.absoluteGap > 0 ? [`absolute gap ${settings.absoluteGap}`] : []),
    `device ${device}, ${threads} thread(s), seed ${seed}`,
  ];
  const names = entries.map(({ solver }) => solver.name);
  const lack = whyWebAssembly();
  return [
    `A ${noun}: ${first}`,
    ...rest,
    `Options: ${options.join(', ')}`,
    `Compute: ${lack ? `WebAssembly, since ${lack}` : 'the native addon'}`,
    `Solvers: ${names.join(', ')}${why ? `, since ${why}` : ''}`,
  ];
}
