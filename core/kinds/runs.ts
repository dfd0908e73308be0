import type { Id } from '../routing/problem.js';
import type { RoutingIncumbent, RoutingResult } from '../routing/result.js';
import type { Driver, Run } from '../run/run.js';
import type { AnyIncumbent, AnyResult } from './types.js';

export type RoutingRun<I extends Id = string> = Run<RoutingIncumbent<I>, RoutingResult<I>>;

/** The run of a problem whose kind is not known to the compiler. */
export type AnyRun = Run<AnyIncumbent, AnyResult>;
export type AnyDriver = Driver<AnyIncumbent, AnyResult>;
