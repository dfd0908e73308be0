/** Cuts a plan into parts that lie apart, so that threads can improve it side by side. */
import { roadsOf } from '../../core/routing/travel.js';
import { atOnce, eachOf, type Steps } from '../../core/run/slices.js';
import type { Random } from '../random.js';
import type { SearchModel } from './model.js';
import { pack, spareOf, type Part, type Tour } from './part.js';
import type { Subproblem } from './session.js';
import { REGIONS } from './tuning.js';

/** A tour or an absent task. */
interface Piece {
  tour?: Tour;
  task?: number;
  stops: ArrayLike<number>;
  side: number;
}

export function mostRegions(model: SearchModel, plan: Part): number {
  if (model.isWhole) return 1;
  return Math.max(
    1,
    Math.floor(Math.min(plan.tours.length / REGIONS.leastTours, model.size / REGIONS.leastStops)),
  );
}

/** Orders the pieces by how much nearer they are to one random stop than to another. That needs no coordinates. */
function* sortAlongAxis(model: SearchModel, pieces: Piece[], random: Random): Steps {
  const { distance } = roadsOf(model.instance, model.instance.profiles[0]);
  const [one, other] = [0, 1].map(() => {
    const { stops } = random.pick(pieces);
    return model.locationOf(stops[Math.floor(random.fraction() * stops.length)]);
  });
  yield* eachOf(pieces, (piece) => {
    piece.side = 0;
    for (let sample = 0.5; sample < REGIONS.samples; sample++) {
      const here = model.locationOf(piece.stops[Math.floor((sample / REGIONS.samples) * piece.stops.length)]);
      const nearer = distance(one, here) - distance(other, here);
      if (Number.isFinite(nearer)) piece.side += nearer;
    }
  });
  pieces.sort((a, b) => a.side - b.side);
  yield;
}

function* bisect(model: SearchModel, pieces: Piece[], count: number, random: Random): Steps<Piece[][]> {
  if (count === 1 || pieces.length < 2) return [pieces];
  yield* sortAlongAxis(model, pieces, random);
  const half = count >> 1;
  let wanted = (pieces.reduce((sum, { stops }) => sum + stops.length, 0) * half) / count;
  let cut = 0;
  while (cut < pieces.length - 1 && wanted > 0) wanted -= pieces[cut++].stops.length;
  return [
    ...(yield* bisect(model, pieces.slice(0, cut), half, random)),
    ...(yield* bisect(model, pieces.slice(cut), count - half, random)),
  ];
}

function absentPieces({ tasks }: SearchModel, absent: readonly number[]): Piece[] {
  return absent.map((task) => ({ task, stops: [tasks[task].first], side: 0 }));
}

/** The tasks, in at most `count` groups that lie apart. */
export function* areasOf(
  model: SearchModel,
  tasks: readonly number[],
  count: number,
  random: Random,
): Steps<number[][]> {
  return (yield* bisect(model, absentPieces(model, tasks), count, random)).map((area) =>
    area.map(({ task }) => task!),
  );
}

/** At most `count` regions, which share out the plan's tours, absent tasks and unused vehicles. */
export function regionsOf(model: SearchModel, plan: Part, count: number, random: Random): Subproblem[] {
  const spare = spareOf(model, plan);
  if (count === 1) return [pack(plan, spare)];
  const pieces = [
    ...plan.tours.map((tour) => ({ tour, stops: tour.stops, side: 0 })),
    ...absentPieces(model, plan.absent),
  ];
  const regions = atOnce(bisect(model, pieces, count, random));
  const turn = random.seed();
  return regions.map((region, number) =>
    pack(
      { tours: region.flatMap(({ tour }) => tour ?? []), absent: region.flatMap(({ task }) => task ?? []) },
      spare.map((unused) => Math.floor((unused + ((turn + number) % regions.length)) / regions.length)),
    ),
  );
}
