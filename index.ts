export { DeviceError, InputError } from './core/errors.js';
