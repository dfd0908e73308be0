/** The places of a request: indices into its matrices or, if it has none, its distinct coordinates. */
import { InputError } from '../../core/input/errors.js';
import type { Location } from '../../core/routing/problem.js';
import { MOST_MATRIX_NODES } from '../files/limits.js';
import type { Input } from './schema.js';
import type { Task } from './tasks.js';

export interface Place {
  index: number;
  /** The field that has, or should have, its coordinates. */
  path: string;
  coordinates?: [lon: number, lat: number];
}

export class Places {
  /** The number of locations. */
  readonly size: number;
  /** The location of each task, and those of each vehicle. */
  readonly ofTasks: number[];
  readonly ofVehicles: { start?: number; end?: number }[];
  readonly #used = new Map<number, Place>();
  readonly #byCoordinates = new Map<string, number>();

  /** `side` is that of the request's own matrices, if it has any. */
  constructor(
    { vehicles }: Input,
    tasks: readonly Task[],
    private readonly side?: number,
  ) {
    this.ofVehicles = vehicles.map((vehicle, at) => ({
      start: this.#add(`vehicles[${at}].start`, vehicle.start_index, vehicle.start),
      end: this.#add(`vehicles[${at}].end`, vehicle.end_index, vehicle.end),
    }));
    this.ofTasks = tasks.map(({ given, path }) => {
      const index = this.#add(`${path}.location`, given.location_index, given.location);
      if (index !== undefined) return index;
      throw new InputError('it is missing', { path: `${path}.location${side ? '_index' : ''}` });
    });
    this.size =
      side && side < Infinity ? side : this.used.reduce((most, it) => Math.max(most, it.index + 1), 0);
  }

  get used(): Place[] {
    return [...this.#used.values()];
  }

  #add(path: string, given?: number, point?: readonly [number, number, ...unknown[]]): number | undefined {
    if (given === undefined && !point) return undefined;
    const coordinates: Place['coordinates'] = point && [point[0], point[1]];
    const index = this.side ? this.#checked(`${path}_index`, given) : this.#numbered(path, coordinates);
    const known = this.#used.get(index);
    if (!known || (coordinates && !known.coordinates)) this.#used.set(index, { index, path, coordinates });
    return index;
  }

  #checked(path: string, index?: number): number {
    if (index === undefined)
      throw new InputError('it is needed beside the coordinates, to use the matrices', { path });
    const side = this.side === Infinity ? MOST_MATRIX_NODES : this.side!;
    if (index < side) return index;
    throw new InputError(`expected an index below ${side}, the matrices' size, received ${index}`, { path });
  }

  #numbered(path: string, coordinates: Place['coordinates']): number {
    if (!coordinates) throw new InputError('it is needed, since the request has no matrices', { path });
    const key = String(coordinates);
    const index = this.#byCoordinates.get(key) ?? this.#byCoordinates.size;
    if (index === MOST_MATRIX_NODES)
      throw new InputError(`a request may have at most ${MOST_MATRIX_NODES} places`, { path });
    this.#byCoordinates.set(key, index);
    return index;
  }

  /** The problem's, if every place in use has coordinates. */
  locations(): Location[] | undefined {
    const points = this.used.flatMap(({ coordinates }) => (coordinates ? [coordinates] : []));
    if (points.length === 0 || points.length < this.#used.size) return undefined;
    // Converted benchmarks have plane coordinates in these fields.
    const onEarth = points.every(([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 90);
    return Array.from({ length: this.size }, (_, index) => {
      const [x, y] = this.#used.get(index)?.coordinates ?? points[0]; // No route visits an index that nothing uses.
      return onEarth ? { lat: y, lon: x } : { x, y };
    });
  }
}
