/** The format of `results.json`. Within a format version, fields are added but never changed or removed. */
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import type { Configuration } from './configuration.js';
import { fileError } from './json-file.js';
import type { Machine } from './machine-child.js';
import type { Instance } from './manifest.js';
import type { Measurement } from './measure-child.js';
import type { PeerRun } from './peers.js';

export type Expected = Pick<Instance, 'best' | 'status' | 'rounding' | 'vehicles'>;

export type BenchRun = {
  name: string;
  expected: Expected;
  processSeconds: number;
  /** What each peer of the same run made of the instance. */
  peers?: Record<string, PeerRun>;
} & (Measurement | { status: 'failed'; error: string });

export type Settings = Configuration & { timeLimitSeconds: number; tolerance: number };

export interface Results {
  formatVersion: 1;
  suite: string;
  startedAt: string;
  versions: { incumbent: string; node: string };
  machine: Machine;
  settings: Settings;
  /** Whether every chosen instance has its run. */
  complete: boolean;
  runs: BenchRun[];
}

const fileIn = (directory: string): string => join(directory, 'results.json');
const textOf = (results: Results): string => `${JSON.stringify(results, undefined, 2)}\n`;

/** Claims the file before any time is spent on runs. */
export async function createResults(directory: string, results: Results): Promise<void> {
  const file = fileIn(directory);
  await mkdir(directory, { recursive: true }).catch((cause: unknown) => {
    throw fileError(cause, directory);
  });
  await writeFile(file, textOf(results), { flag: 'wx' }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'EEXIST') throw fileError(cause, file);
    throw new InputError('already exists, and is not overwritten; choose another folder', { file });
  });
}

/** Replaces the file in one step, so that a suite that is killed leaves a whole one. */
export async function updateResults(directory: string, results: Results): Promise<void> {
  const file = fileIn(directory);
  await writeFile(`${file}.partial`, textOf(results));
  await rename(`${file}.partial`, file);
}
