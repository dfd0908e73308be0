/** Whether a card would take PDLP's steps faster than the CPU, from the card's own properties. */
import { nonzerosOf, type PackedLinearProblem } from '../../core/linear/problem.js';
import type { GpuSpeed } from '../../core/platform/devices.js';
import { STEP_TIME } from './tuning.js';

type Sizes = { nonzeros: number; lines: number };

/** A launch takes as long on any card. The rest is bound by the memory or by double precision, whichever is slower. */
function gpuStepSeconds({ nonzeros, lines }: Sizes, { bytesPerSecond, doubleFlops }: GpuSpeed): number {
  const { launchSeconds, bytes, flops, shareOfPeak } = STEP_TIME.gpu;
  const total = ({ perNonzero, perLine }: typeof bytes): number => perNonzero * nonzeros + perLine * lines;
  return launchSeconds + Math.max(total(bytes) / bytesPerSecond, total(flops) / doubleFlops) / shareOfPeak;
}

function cpuStepSeconds({ nonzeros }: Sizes, threads: number): number {
  const { secondsPerNonzero, nonzerosPerThread, mostSpeedUp } = STEP_TIME.cpu;
  const speedUp = Math.min(threads, mostSpeedUp, Math.max(1, nonzeros / nonzerosPerThread));
  return (secondsPerNonzero * nonzeros) / speedUp;
}

export function whyCpuIsFaster(
  gpu: GpuSpeed,
  problem: PackedLinearProblem,
  threads: number,
): string | undefined {
  const sizes = { nonzeros: nonzerosOf(problem), lines: problem.objective.length + problem.rowLower.length };
  const [onGpu, onCpu] = [gpuStepSeconds(sizes, gpu), cpuStepSeconds(sizes, threads)];
  if (STEP_TIME.leastGain * onGpu <= onCpu) return undefined;
  const [gpuTime, cpuTime] = [onGpu, onCpu].map((seconds) => Number((1e6 * seconds).toPrecision(2)));
  return `a step should take about ${cpuTime} µs there and ${gpuTime} µs on the GPU, which is too little gain`;
}
