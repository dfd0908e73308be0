import { InputError, messageOf } from '../../core/input/errors.js';
import type { VroomFailure } from './response.js';
import { RoutingError } from './routing-error.js';

/** An error as VROOM's response. */
export function failureOf(error: unknown): VroomFailure {
  const code = error instanceof InputError ? 2 : error instanceof RoutingError ? 3 : 1;
  return { code, error: messageOf(error) };
}
