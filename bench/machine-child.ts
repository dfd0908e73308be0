/**
 * The process that describes the machine. The runner itself stays off the GPU: a child inherits its parent's
 * peak memory, and would start faster on a driver that its parent keeps awake.
 */
import { availableParallelism, cpus, totalmem } from 'node:os';
import { listDevices, resolveDevice, type DeviceChoice, type Gpu } from '../core/devices.js';
import { answer } from './isolate.js';

export interface Machine {
  platform: string;
  cpu: string;
  threads: number;
  memoryBytes: number;
  gpus: Gpu[];
}

await answer(async ({ device = 'auto' }: { device?: DeviceChoice }): Promise<Machine> => {
  await resolveDevice(device); // A missing GPU is one error, not one for each instance.
  return {
    platform: `${process.platform}-${process.arch}`,
    cpu: cpus().at(0)?.model ?? 'unknown',
    threads: availableParallelism(),
    memoryBytes: totalmem(),
    gpus: (await listDevices()).gpus,
  };
});
