import type { Id } from './problem.js';

export interface RoutingViolation<I extends Id = string> {
  kind:
    | 'unserved'
    | 'repeated'
    | 'precedence'
    | 'locked'
    | 'vehicle'
    | 'skills'
    | 'not-loaded'
    | 'capacity'
    | 'forbidden-arc'
    | 'time-window'
    | 'break'
    | 'shift'
    | 'max-distance'
    | 'max-duration'
    | 'max-travel-time'
    | 'max-stops'
    | 'max-trips'
    | 'release'
    | 'max-ride-time'
    | 'relation';
  /** The id of the job or shipment, and which of its stops. */
  job?: I;
  stop?: 'job' | 'pickup' | 'delivery';
  vehicle?: I;
  copy?: number;
  /** The id of the break. */
  break?: I;
  /** Its position in `relations`. */
  relation?: number;
  /** Of load. */
  dimension?: number;
  /** How far the limit is missed, in its own unit; 1 where there is nothing to measure. */
  amount: number;
  message: string;
  /** Locked stops, or the way home of a vehicle under way, leave no choice. The plan is feasible all the same. */
  allowed?: true;
}
