import { listDevices } from '../../index.js';

const { gpus, unavailable } = await listDevices();

/** The first usable GPU, or else why there is none. */
export const device = gpus.find((gpu) => !gpu.unusable)?.device;
export const absence = unavailable ?? gpus[0].unusable;
