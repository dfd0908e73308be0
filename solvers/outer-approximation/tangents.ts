/**
 * A MIP in which each square of a quadratic objective is replaced by the highest of some of its tangents. An integer's touch
 * halfway between whole numbers and are lifted by an eighth of the curvature, so that each is exact at two of them.
 * Products of two variables are replaced by their tangent at a centre, and only without any is the MIP a relaxation.
 */
import { signOf } from '../../core/linear/answers.js';
import { variableName, type PackedLinearProblem } from '../../core/linear/problem.js';
import { Extension } from '../../core/logic/extension.js';
import { costOf } from '../../core/logic/sums.js';
import { DISTANCES } from './tuning.js';

/** Points are measured from the centre, and all values are those of a minimization. */
interface Square {
  column: number;
  curvature: number;
  points: number[];
}

export class Tangents {
  readonly #squares: Square[] = [];
  readonly #gradient: Float64Array;
  readonly #sign: number;

  /** `error` is what all the continuous variables' tangents together may fall short by, near the centre. */
  constructor(
    private readonly problem: PackedLinearProblem,
    private readonly centre: Float64Array,
    error: number,
  ) {
    const { rowStart, columns, values } = problem.quadratic!;
    const sign = (this.#sign = signOf(problem));
    const gradient = (this.#gradient = problem.objective.map((cost) => sign * cost));
    for (let row = 0; row < centre.length; row++) {
      for (let k = rowStart[row]; k < rowStart[row + 1]; k++) {
        const [column, value] = [columns[k], sign * values[k]];
        gradient[row] += value * centre[column];
        if (column !== row) gradient[column] += value * centre[row];
        else if (value > 0) this.#squares.push({ column, curvature: value, points: [] });
      }
    }
    for (const square of this.#squares) {
      const isInteger = problem.integer![square.column];
      const unit = isInteger ? 1 : Math.sqrt((8 * error) / this.#squares.length / square.curvature);
      for (const distance of [0, ...DISTANCES[isInteger ? 'integer' : 'continuous']]) {
        for (const way of [-1, 1]) this.#touch(square, centre[square.column] + way * distance * unit);
      }
    }
  }

  /** Makes the MIP exact at a point. Returns whether that took any new tangent. */
  refineAt(x: Float64Array): boolean {
    const added = this.#squares.flatMap((square) => {
      const value = x[square.column];
      const around = this.problem.integer![square.column] ? [value - 0.5, value + 0.5] : [value];
      return around.filter((it) => this.#touch(square, it));
    });
    return added.length > 0;
  }

  /** It minimizes the objective times `factor`. A variable's move from the centre is the sum of a piece for each tangent. */
  mip(factor: number): Pick<Extension, 'lift'> & { problem: PackedLinearProblem } {
    const { problem, centre } = this;
    const objective = this.#gradient.map((slope) => factor * slope);
    const base = { ...problem, sense: 'minimize' as const, objective, quadratic: undefined, offset: 0 };
    base.offset = factor * this.#sign * costOf(problem, centre) - costOf(base, centre);
    const extension = new Extension(base);
    for (const { column, curvature, points } of this.#squares) {
      const [weight, name, from] = [factor * curvature, variableName(problem, column), centre[column]];
      const lift = problem.integer![column] ? weight / 8 : 0;
      if (points.length === 1) {
        objective[column] += weight * points[0];
        base.offset += lift - weight * points[0] * (points[0] / 2 + from);
        continue;
      }
      // Two tangents of a parabola meet halfway between their points. The pieces lead away from the lowest meeting.
      const corners = points.slice(1).map((point, at) => (point + points[at]) / 2);
      const first = corners.reduce((best, it, at) => (Math.abs(it) < Math.abs(corners[best]) ? at : best), 0);
      base.offset += lift + weight * points[first] * (corners[first] - points[first] / 2);
      const ways = points.map((_, at) => (at > first ? 1 : -1));
      const pieces = points.map((point, at) => {
        const [way, near, far] =
          at > first ? [1, corners[at - 1], corners[at]] : [-1, corners[at], corners[at - 1]];
        const upper = far === undefined ? Infinity : way * (far - near);
        const valueAt = (x: Float64Array): number =>
          Math.min(upper, Math.max(0, way * (x[column] - from - near)));
        return extension.column({ name, upper, cost: way * weight * point, valueAt });
      });
      const limit = from + corners[first];
      extension.row(name, {
        columns: [column, ...pieces],
        values: [1, ...ways.map((way) => -way)],
        lower: limit,
        upper: limit,
      });
    }
    return { problem: extension.finish(), lift: extension.lift };
  }

  #touch({ column, points }: Square, value: number): boolean {
    const { lower, upper, integer } = this.problem;
    const within = (low: number, high: number): number => Math.max(low, Math.min(value, high));
    const at = integer![column]
      ? Math.floor(within(Math.ceil(lower[column]), Math.floor(upper[column]) - 1)) + 0.5
      : within(lower[column], upper[column]);
    const point = at - this.centre[column];
    if (points.some((it) => Math.abs(it - point) <= 1e-7 * Math.abs(point))) return false;
    points.push(point);
    points.sort((a, b) => a - b);
    return true;
  }
}
