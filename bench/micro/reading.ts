/** Reads each format at a usual size and at ten times that, each in a process of its own. Arguments may name formats. */
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Cost } from './reading-child.js';
import { samples, type Sample } from './reading-files.js';

const child = fileURLToPath(new URL('reading-child.js', import.meta.url));

async function measure(sample: Sample, scale: number, folder: string): Promise<Record<string, number>> {
  const file = join(folder, `sample.${sample.ending}`);
  await sample.write(file, scale);
  // On Linux a process inherits the peak memory of the one that it replaces, so a shell stands in between.
  const command = ['-c', '"$@"; exit', 'sh', process.execPath, child, file, sample.holds, String(scale)];
  const { seconds, cpuSeconds, bytes } = JSON.parse(
    execFileSync('sh', command, { encoding: 'utf8' }),
  ) as Cost;
  return {
    'file, MB': Number(((await stat(file)).size / 1e6).toFixed(1)),
    'time, s': Number(seconds.toFixed(2)),
    'CPU, s': Number(cpuSeconds.toFixed(2)),
    'added peak memory, MB': Math.round(bytes / 1e6),
  };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(samples);
if (!names.every((name) => Object.hasOwn(samples, name))) {
  console.error(`the formats are: ${Object.keys(samples).join(', ')}`);
  process.exit(2);
}
const folder = await mkdtemp(join(tmpdir(), 'incumbent-'));
const rows: Record<string, object> = {};
try {
  for (const name of names) {
    for (const scale of [1, 10]) rows[`${name} × ${scale}`] = await measure(samples[name], scale, folder);
  }
} finally {
  await rm(folder, { recursive: true });
}
console.table(rows);
