/** A plan with its times and places, as a result, an incumbent and an evaluation all have it. */
import { z } from 'zod';
import { InputError } from '../../core/input/errors.js';
import type { Id, Route, Unassigned } from '../../core/routing/problem.js';
import { parse } from '../../core/input/schema.js';

export interface TimedPlan<I extends Id = string> {
  objective: number;
  routes: readonly Route<I>[];
  unassigned?: readonly Unassigned<I>[];
}

/** Typed as a string, as ids are wherever they are only compared and printed. */
export const storedId = z.union(
  [z.string(), z.number()],
  'expected a string or a number',
) as z.ZodType<string>;

/** Checks what writers and pictures read of it, since it may have been stored or be another problem's. */
export function checkTimedPlan(plan: TimedPlan<Id>, locationCount = 2 ** 31): void {
  if ('then' in Object(plan)) {
    throw new InputError('expected a result, received a run; await it first', { path: 'result' });
  }
  const stop = z.object({ type: z.string(), location: z.int().min(0).lt(locationCount) });
  const schema = z.object({
    objective: z.number().or(z.literal(Infinity)),
    routes: z.array(z.object({ vehicle: storedId, copy: z.int().min(0), stops: z.array(stop) })),
    unassigned: z.array(z.object({ id: storedId })).optional(),
  });
  parse(schema, plan, 'result');
}
