import { Bench, type FnOptions } from 'tinybench';

export interface Timing {
  medianMilliseconds: number;
  /** The margin of error of the mean, and the number of samples. */
  spread: string;
}

export async function time(work: () => Promise<unknown>, hooks?: FnOptions): Promise<Timing> {
  // Few samples are demanded, since one call on a large file can take seconds.
  const bench = new Bench({ time: 500, iterations: 3, warmupTime: 100, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add('work', work, { async: true, ...hooks }).run();
  if (result.state !== 'completed') throw new Error(`the benchmark ended as '${result.state}'`);
  const { p50, rme, samplesCount } = result.latency;
  return { medianMilliseconds: p50, spread: `±${rme.toFixed(1)}% of ${samplesCount}` };
}
