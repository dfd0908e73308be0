/** Validates the shape of a VROOM request. As in VROOM, an unknown key has no effect. */
import { z } from 'zod';
import { parse } from '../../core/input/schema.js';
import { withinBounds } from '../json/lists.js';

const DEFAULT_PROFILE = 'car';
export const SECONDS_PER_HOUR = 3600;

const amount = z.number().min(0);
const index = z.int().min(0);
const amounts = z.array(amount);
const skills = z.array(z.int());
const window = z
  .tuple([amount, amount])
  .refine(([opens, closes]) => opens <= closes, 'expected a window that opens before it closes');
const windows = z.array(window).min(1, 'expected at least one window, or no such field');
// An altitude may follow.
const coordinates = z.tuple([z.number(), z.number()], z.unknown());
const byType = z.record(z.string(), amount.optional());
// Checked entry by entry where it is copied, which is far quicker.
const matrix = z.custom<unknown[]>(
  (rows) => Array.isArray(rows) && rows.length > 0,
  'expected a list of rows',
);

const described = { id: index, description: z.string().nullish() };
const terms = { skills: skills.optional(), priority: amount.default(0) };

const task = z.object({
  ...described,
  location: coordinates.optional(),
  location_index: index.optional(),
  setup: amount.default(0),
  service: amount.default(0),
  setup_per_type: byType.optional(),
  service_per_type: byType.optional(),
  time_windows: windows.optional(),
});

const job = task.extend({
  ...terms,
  amount: amounts.optional(),
  delivery: amounts.optional(),
  pickup: amounts.optional(),
});

const shipment = z.object({ pickup: task, delivery: task, amount: amounts.optional(), ...terms });

const vehicleBreak = z.object({
  ...described,
  time_windows: windows.optional(),
  service: amount.default(0),
  max_load: amounts.optional(),
});

const step = z.object({
  type: z.enum(['start', 'job', 'pickup', 'delivery', 'break', 'end']),
  id: index.optional(),
  service_at: amount.optional(),
  service_after: amount.optional(),
  service_before: amount.optional(),
});

const costs = z.object({
  fixed: amount.default(0),
  per_hour: amount.default(SECONDS_PER_HOUR),
  per_km: amount.default(0),
  per_task_hour: amount.default(0),
});

const vehicle = z.object({
  ...described,
  profile: z
    .string()
    .default('')
    .transform((name) => name || DEFAULT_PROFILE),
  type: z.string().optional(),
  start: coordinates.optional(),
  start_index: index.optional(),
  end: coordinates.optional(),
  end_index: index.optional(),
  capacity: amounts.optional(),
  costs: costs.prefault({}),
  skills: skills.optional(),
  time_window: window.optional(),
  breaks: z.array(vehicleBreak).optional(),
  speed_factor: z.number().positive().default(1),
  max_tasks: index.optional(),
  max_travel_time: amount.optional(),
  max_distance: amount.optional(),
  steps: z.array(step).optional(),
});

const profile = z.object({
  durations: matrix.optional(),
  distances: matrix.optional(),
  costs: matrix.optional(),
});

const request = z.object({
  vehicles: z.array(vehicle),
  jobs: z.array(job).default([]),
  shipments: z.array(shipment).default([]),
  matrices: z.record(z.string(), profile).optional(),
  matrix: matrix.optional(),
});

export const SHAPES = { request, vehicle, costs, vehicleBreak, job, shipment, task, profile };

export type Input = z.output<typeof request>;
export type InputVehicle = z.output<typeof vehicle>;
export type InputBreak = z.output<typeof vehicleBreak>;
export type InputJob = z.output<typeof job>;
export type InputTask = z.output<typeof task>;
export type InputProfile = z.output<typeof profile>;

/** A copy of all but the matrices' rows. */
export function inputOf(given: unknown): Input {
  const isObject = typeof given === 'object' && given !== null && !Array.isArray(given);
  // `withinBounds` shortens a faulty list, which must not be the caller's.
  const data = isObject
    ? Object.fromEntries(Object.entries(given).map(([key, it]) => [key, Array.isArray(it) ? it.slice() : it]))
    : given;
  return withinBounds(data, request.shape, () => parse(request, data, 'request'));
}

/** The request's own matrices by profile. The old `matrix` counts only without `matrices`. */
export function ownMatricesOf({ matrices, matrix }: Input): Map<string, InputProfile> {
  if (!matrices) return new Map(matrix && [[DEFAULT_PROFILE, { durations: matrix }]]);
  return new Map(Object.entries(matrices).filter(([, it]) => it.durations ?? it.distances ?? it.costs));
}
