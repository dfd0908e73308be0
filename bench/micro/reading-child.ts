/** Reads one file, and prints what that took. Its arguments are the file, what the file holds, and its scale. */
import { readProblem, readSolution } from '../../datasets/index.js';
import { stopsAlongLine } from './reading-files.js';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** The process's peak, less what it held before. */
  bytes: number;
}

const [file, holds, scale] = process.argv.slice(2);
const problem = holds === 'plan' ? stopsAlongLine(Number(scale)) : undefined;
const [began, cpuBefore, heldBefore] = [performance.now(), process.cpuUsage(), process.memoryUsage.rss()];
await (holds === 'problem' ? readProblem(file) : readSolution(file, problem));
const { user, system } = process.cpuUsage(cpuBefore);
const cost: Cost = {
  seconds: (performance.now() - began) / 1e3,
  cpuSeconds: (user + system) / 1e6,
  bytes: process.resourceUsage().maxRSS * 1024 - heldBefore,
};
console.log(JSON.stringify(cost));
