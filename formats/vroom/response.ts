/** VROOM's response. Times, distances and costs are whole numbers. */

export interface VroomViolation {
  cause:
    | 'delay'
    | 'load'
    | 'max_tasks'
    | 'skills'
    | 'precedence'
    | 'max_travel_time'
    | 'max_distance'
    | 'max_load';
  /** Of a delay. */
  duration?: number;
}

/** Each is there if the request has it. */
export interface VroomLabel {
  description?: string;
  location?: [lon: number, lat: number];
  location_index?: number;
}

export interface VroomStep extends VroomLabel {
  type: 'start' | 'job' | 'pickup' | 'delivery' | 'break' | 'end';
  id?: number;
  /** The old name of a task's `id`. */
  job?: number;
  setup: number;
  service: number;
  waiting_time: number;
  /** On leaving. */
  load?: number[];
  arrival: number;
  /** The travel time so far. */
  duration: number;
  violations: VroomViolation[];
  /** So far. */
  distance?: number;
}

export interface VroomTotals {
  cost: number;
  delivery?: number[];
  /** The old name of `delivery`. */
  amount?: number[];
  pickup?: number[];
  setup: number;
  /** With that of breaks. */
  service: number;
  /** Travel time alone. */
  duration: number;
  waiting_time: number;
  priority: number;
  distance?: number;
  violations: VroomViolation[];
}

export interface VroomRoute extends VroomTotals {
  vehicle: number;
  description?: string;
  steps: VroomStep[];
}

export interface VroomSolution {
  code: 0;
  error?: undefined;
  summary: VroomTotals & {
    routes: number;
    unassigned: number;
    /** In milliseconds. */
    computing_times: { loading: number; solving: number; routing: number };
  };
  unassigned: ({ id: number; type: 'job' | 'pickup' | 'delivery' } & VroomLabel)[];
  routes: VroomRoute[];
}

export interface VroomFailure {
  /** An internal error, bad input, or a failure to get matrices. */
  code: 1 | 2 | 3;
  error: string;
}

export type VroomResponse = VroomSolution | VroomFailure;
