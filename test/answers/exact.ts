/** The exact optimum of a small LP or MIP: simplex and branching in whole numbers, sharing nothing with a solver. */
import type { LinearProblem } from '../../index.js';
import { rowsOf } from '../support/problems.js';

/** Branching need not end where integers have no bounds. */
const MOST_NODES = 400;

/** `(form[0] + Σ form[j] · tⱼ) / divisor`, over the variables `t` that are not basic. */
type Form = bigint[];

/** Finite doubles, all times the one power of two that makes them whole. */
function whole(values: number[]): { form: Form; factor: number } {
  let factor = 1;
  while (!values.every((value) => Number.isInteger(value * factor))) factor *= 2;
  return { form: values.map((value) => BigInt(value * factor)), factor };
}

/** A simplex dictionary with Edmonds's fraction-free pivots and Bland's rule. */
class Dictionary {
  constructor(
    /** The cost, the problem's variables, and from `firstSlack` on what must not be negative. */
    readonly forms: Form[],
    readonly firstSlack: number,
    /** The slack that each `t` is, or 0 while it is still a free variable of the problem. */
    readonly slackOf: number[],
    public divisor = 1n,
  ) {}

  with(slack: Form): Dictionary {
    return new Dictionary([...this.forms, slack], this.firstSlack, [...this.slackOf], this.divisor);
  }

  minimize(): 'optimal' | 'infeasible' | 'unbounded' {
    const { forms, slackOf } = this;
    const slacks = [...forms.keys()].slice(this.firstSlack);
    const columns = [...slackOf.keys()].slice(1);
    for (const column of columns) {
      const row = slackOf[column] ? undefined : slacks.find((at) => forms[at][column] !== 0n);
      if (row) this.#pivot(row, column);
    }
    const first = (isFit: (column: number) => boolean) =>
      columns.filter(isFit).sort((a, b) => slackOf[a] - slackOf[b])[0];

    for (let row: number | undefined; (row = slacks.find((at) => forms[at][0] < 0n));) {
      const column = first((at) => forms[row!][at] > 0n);
      if (!column) return 'infeasible';
      this.#pivot(row, column);
    }
    if (columns.some((at) => !slackOf[at] && forms[0][at] !== 0n)) return 'unbounded';
    for (let column: number; (column = first((at) => forms[0][at] < 0n));) {
      const falling = slacks.filter((at) => forms[at][column] < 0n);
      if (falling.length === 0) return 'unbounded';
      const soonest = (a: number, b: number) =>
        forms[b][0] * forms[a][column] > forms[a][0] * forms[b][column] ? b : a;
      this.#pivot(falling.reduce(soonest), column);
    }
    return 'optimal';
  }

  #pivot(row: number, column: number): void {
    const sign = this.forms[row][column] < 0n ? -1n : 1n;
    const pivots = this.forms[row].map((term) => sign * term);
    this.forms.forEach((form, at) => {
      this.forms[at] = form.map((term, j) =>
        j === column ? sign * term : (term * pivots[column] - form[column] * pivots[j]) / this.divisor,
      );
    });
    this.divisor = pivots[column];
    this.slackOf[column] = row;
  }
}

function dictionaryOf(problem: LinearProblem, cost: Form): Dictionary {
  const units = Array.from(problem.objective, (_, at) =>
    Array.from(problem.objective, (_, j) => +(j === at)),
  );
  const bounds = units.map((unit, at) => [problem.lower[at], unit, problem.upper[at]] as const);
  const slacks = [...bounds, ...rowsOf(problem)]
    .flatMap(([low, terms, high]) => [
      [-low, ...terms],
      [high, ...terms.map((term) => -term)],
    ])
    .filter(([limit]) => limit < Infinity);
  const forms = [...units.map((unit) => [0, ...unit]), ...slacks].map((values) => whole(values).form);
  return new Dictionary(
    [cost, ...forms],
    1 + units.length,
    cost.map(() => 0),
  );
}

/** The least cost over the whole points of a feasible dictionary: Infinity if there are none. */
function branch(root: Dictionary, integers: number[]): number | undefined {
  let best: Dictionary | undefined;
  const open = [root];
  for (const node of open) {
    if (open.length > MOST_NODES) return undefined;
    if (node.minimize() === 'infeasible') continue;
    const { forms, divisor } = node;
    if (best && forms[0][0] * best.divisor >= best.forms[0][0] * divisor) continue;
    const fractional = integers.map((at) => forms[1 + at]).find(([value]) => value % divisor !== 0n);
    if (!fractional) {
      best = node;
      continue;
    }
    const excess = ((fractional[0] % divisor) + divisor) % divisor;
    open.push(node.with(fractional.with(0, excess).map((term) => -term)));
    open.push(node.with(fractional.with(0, excess - divisor)));
  }
  return best ? Number((best.forms[0][0] << 128n) / best.divisor) / 2 ** 128 : Infinity;
}

/**
 * The optimum, to the nearest double. It is infinite in the direction of the sense if the problem is unbounded, the
 * other way if it is infeasible, and undefined if branching did not end.
 */
export function exactOptimum(problem: LinearProblem): number | undefined {
  const sign = problem.sense === 'minimize' ? 1 : -1;
  const { form, factor } = whole([problem.offset ?? 0, ...problem.objective].map((cost) => sign * cost));
  const integers = [...problem.objective.keys()].filter((at) => problem.integer?.[at]);
  const root = dictionaryOf(problem, form);
  const isOpen = root.minimize() === 'unbounded';
  // With rational data, a MIP whose relaxation is unbounded is unbounded too, if it has a point at all.
  if (isOpen) root.forms[0] = form.map(() => 0n);
  const least = branch(root, integers);
  return least === undefined ? undefined : sign * (isOpen && least === 0 ? -Infinity : least / factor);
}
