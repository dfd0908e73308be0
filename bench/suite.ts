/** Runs a suite: each instance in a process of its own, one at a time. */
import { DeviceError } from '../core/errors.js';
import { parseOptions } from '../core/options.js';
import { NO_BASELINE, readBaseline } from './baseline.js';
import { solveOptionsOf, type Configuration } from './configuration.js';
import { ask } from './isolate.js';
import type { Machine } from './machine-child.js';
import { readSuite, type Instance } from './manifest.js';
import type { Measurement, MeasureRequest } from './measure-child.js';
import { choosePeers, runPeers } from './peers.js';
import { createResults, updateResults, type BenchRun, type Results, type Settings } from './results.js';
import { summaryLines } from './summary.js';
import { suiteTable } from './table.js';
import { version } from './version.js';

export interface SuiteRequest {
  suite: string;
  /** The folder of `manifest.json`. */
  data: string;
  only?: string[];
  /** The file of the peers' figures. */
  baseline?: string;
  /** Solvers to run after ours on each instance. */
  peers?: string[];
  /** The folder for `results.json`. */
  out?: string;
  configuration: Configuration;
  /** Ends the suite after the runs that have finished. */
  signal: AbortSignal;
  print: (line: string) => void;
}

/** A suite always has a limit, since that is what an unsolved problem counts as. */
const DEFAULT_TIME_LIMIT_SECONDS = 60;
/** For starting a process and reading a file, which the time limit does not cover. */
const SLACK_SECONDS = 60;

/** With the defaults written out, so that saved results keep their meaning if a default changes. */
function settingsOf(configuration: Configuration): Settings {
  const { device, tolerance, gap, threads, seed } = parseOptions(solveOptionsOf(configuration));
  const { timeLimitSeconds = DEFAULT_TIME_LIMIT_SECONDS } = configuration;
  return { ...configuration, timeLimitSeconds, device, tolerance, gap, threads, seed };
}

async function measure(instance: Instance, settings: Settings, signal: AbortSignal): Promise<BenchRun> {
  const { name, file, best, status, rounding, vehicles } = instance;
  const began = performance.now();
  const reply = await ask<Measurement>(
    new URL('measure-child.js', import.meta.url),
    { file, settings, rounding, minimizeVehicles: vehicles !== undefined } satisfies MeasureRequest,
    { killAfterSeconds: 2 * settings.timeLimitSeconds + SLACK_SECONDS, signal },
  );
  const processSeconds = (performance.now() - began) / 1000;
  const outcome = 'value' in reply ? reply.value : { status: 'failed' as const, error: reply.error };
  return { name, expected: { best, status, rounding, vehicles }, ...outcome, processSeconds };
}

export async function runSuite(request: SuiteRequest): Promise<void> {
  const { suite, out, signal, print } = request;
  const settings = settingsOf(request.configuration);
  const peers = choosePeers(request.peers ?? []);
  const instances = await readSuite(request.data, suite, request.only);
  const baseline = request.baseline ? await readBaseline(request.baseline, settings.tolerance) : NO_BASELINE;
  const machine = await ask<Machine>(new URL('machine-child.js', import.meta.url), settings, {
    killAfterSeconds: SLACK_SECONDS,
    signal,
  });
  if (signal.aborted) return;
  if ('error' in machine) throw new DeviceError(machine.error);

  const results: Results = {
    formatVersion: 1,
    suite,
    startedAt: new Date().toISOString(),
    versions: { incumbent: version, node: process.versions.node },
    machine: machine.value,
    settings,
    complete: false,
    runs: [],
  };
  if (out) await createResults(out, results);

  const names = instances.map(({ name }) => name);
  const stored = [...baseline.times.values(), ...baseline.objectives.values()];
  if (request.baseline && !stored.some((peer) => names.some((name) => peer.has(name)))) {
    const where = baseline.objectives.size > 0 ? '' : ` at tolerance ${settings.tolerance.toExponential()}`;
    print(`${request.baseline} has none of these instances${where}.`);
  }
  const linesOf = suiteTable(names, baseline, peers);
  for (const instance of instances) {
    const run = await measure(instance, settings, signal);
    if (peers.length > 0) {
      const limits = { killAfterSeconds: SLACK_SECONDS, signal };
      run.peers = await runPeers(peers, instance.file, settings.timeLimitSeconds, limits);
    }
    if (signal.aborted) break;
    results.runs.push(run);
    results.complete = results.runs.length === instances.length;
    if (out) await updateResults(out, results);
    for (const line of linesOf(run)) print(line);
  }

  print('');
  if (!results.complete) print(`Interrupted after ${results.runs.length} of ${instances.length}.`);
  for (const line of summaryLines(results.runs, baseline, settings.timeLimitSeconds)) print(line);
}
