import { printable } from '../../core/input/printable.js';

/** A routing server, or another source of matrices, has failed or has found no route. */
export class RoutingError extends Error {
  override readonly name = 'RoutingError';
  readonly code = 'RoutingError';

  constructor(message: string, options?: ErrorOptions) {
    super(printable(message), options);
  }
}
