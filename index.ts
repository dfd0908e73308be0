export { DeviceError, InputError } from './core/errors.js';
export { readProblem, type ReadOptions } from './datasets/read-problem.js';
