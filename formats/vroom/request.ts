/** A request to VROOM as its author writes it. Times are seconds, distances metres, and coordinates `[lon, lat]`. */
import type { Numbers } from '../../core/input/number-arrays.js';

type List = readonly number[];

/** A job, or one end of a shipment. */
export interface VroomTask {
  id: number;
  description?: string | null;
  location?: List;
  location_index?: number;
  setup?: number;
  service?: number;
  setup_per_type?: Readonly<Record<string, number | undefined>>;
  service_per_type?: Readonly<Record<string, number | undefined>>;
  time_windows?: readonly List[];
}

export interface VroomJob extends VroomTask {
  delivery?: List;
  pickup?: List;
  /** The old name of `delivery`. */
  amount?: List;
  skills?: List;
  priority?: number;
}

export interface VroomShipment {
  pickup: VroomTask;
  delivery: VroomTask;
  amount?: List;
  skills?: List;
  priority?: number;
}

export interface VroomBreak {
  id: number;
  description?: string | null;
  time_windows?: readonly List[];
  service?: number;
  max_load?: List;
}

export interface VroomVehicle {
  id: number;
  description?: string | null;
  profile?: string;
  type?: string;
  start?: List;
  start_index?: number;
  end?: List;
  end_index?: number;
  capacity?: List;
  costs?: { fixed?: number; per_hour?: number; per_task_hour?: number; per_km?: number };
  skills?: List;
  time_window?: List;
  breaks?: readonly VroomBreak[];
  speed_factor?: number;
  max_tasks?: number;
  max_travel_time?: number;
  max_distance?: number;
  /** A route for the search to begin from. The `service_` fields have no effect. */
  steps?: readonly {
    type: string;
    id?: number;
    service_at?: number;
    service_after?: number;
    service_before?: number;
  }[];
}

export interface VroomRequest {
  vehicles: readonly VroomVehicle[];
  jobs?: readonly VroomJob[];
  shipments?: readonly VroomShipment[];
  /** By profile. */
  matrices?: Readonly<
    Record<
      string,
      { durations?: readonly Numbers[]; distances?: readonly Numbers[]; costs?: readonly Numbers[] }
    >
  >;
  /** The old name of `matrices.car.durations`. */
  matrix?: readonly Numbers[];
  /** It has no effect. */
  options?: unknown;
}

export interface MatrixQuery {
  profile: string;
  locations: [lon: number, lat: number][];
  signal?: AbortSignal;
}

/** A row for each location. `null` says that there is no route, which is an error; `Infinity` forbids that arc. */
export interface MatrixAnswer {
  durations: readonly ArrayLike<number | null>[];
  distances?: readonly ArrayLike<number | null>[];
}

/** Gives the matrices that a request lacks for a profile. */
export type MatrixSource = (query: MatrixQuery) => MatrixAnswer | Promise<MatrixAnswer>;
