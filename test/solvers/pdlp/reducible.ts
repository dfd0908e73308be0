/** Small LPs with a dense core that presolve leaves alone, and planted structures that it removes. */
import { Random } from '../../../solvers/random.js';
import { dense, type Row } from '../../support/problems.js';

const [ROWS, COLUMNS] = [5, 7];

/** Whatever is added holds at `point`, so the problem stays feasible. It may be unbounded. */
export class Draft {
  readonly #random: Random;
  readonly rows: Row[] = [];
  readonly costs: number[] = [];
  readonly lower: number[] = [];
  readonly upper: number[] = [];
  readonly point: number[] = [];

  constructor(seed: number) {
    this.#random = new Random(seed);
    for (let j = 0; j < COLUMNS; j++)
      this.addColumn(this.signed(), this.pick([5, 8, 11]), this.pick([6, 9, 12]));
    for (let i = 0; i < ROWS; i++) this.addRow(this.coreEntries(), ...(i < 2 ? [0, 0] : this.sides()));
  }

  pick<T>(choices: T[]): T {
    return this.#random.pick(choices);
  }

  signed(): number {
    return this.pick([-1, 1]) * this.pick([0.5, 1, 1.5, 2, 3, 5, 7]);
  }

  /** The room below and above a row's activity or a variable's value. */
  sides(): [number, number] {
    return this.pick([
      [1, Infinity],
      [Infinity, 2],
      [1, 1],
      [0, 3],
    ]);
  }

  coreColumn(): number {
    return this.pick([...Array(COLUMNS).keys()]);
  }

  coreEntries(): Record<number, number> {
    return { ...Array.from({ length: COLUMNS }, () => this.signed()) };
  }

  /** `entry` gives its coefficient in each row so far. */
  addColumn(
    cost: number,
    below: number,
    above: number,
    entry: (row: Row, i: number) => number = () => 0,
  ): number {
    const value = this.pick([-2, 0, 1, 3]);
    for (const [i, row] of this.rows.entries()) {
      const coefficient = entry(row, i);
      row[1].push(coefficient);
      row[0] += coefficient * value;
      row[2] += coefficient * value;
    }
    this.costs.push(cost);
    this.lower.push(value - below);
    this.upper.push(value + above);
    return this.point.push(value) - 1;
  }

  addRow(entries: Record<number, number>, ...[below, above]: number[]): void {
    const terms = this.point.map((_, j) => entries[j] ?? 0);
    const activity = terms.reduce((sum, term, j) => sum + term * this.point[j], 0);
    this.rows.push([activity - below, terms, activity + above]);
  }

  /** A column in all the rows of the core. */
  addDenseColumn(below: number, above: number): number {
    return this.addColumn(this.signed(), below, above, (_, i) => (i < ROWS ? this.signed() : 0));
  }

  /** Adds the sum of the first two rows, which are equalities, with limits that it cannot meet. */
  contradict(): void {
    const [[, first], [, second]] = this.rows;
    this.addRow({ ...first.map((term, j) => term + second[j]) }, -1, Infinity);
  }

  problem() {
    const { lower, upper } = this;
    const sense = this.pick(['minimize', 'maximize'] as const);
    const costs = this.costs.map((cost) => (sense === 'minimize' ? cost : -cost));
    return dense(costs, this.rows, { lower, upper, sense, offset: 3 });
  }
}

export const CORE = { rows: ROWS, columns: COLUMNS };

export const STRUCTURES: Record<string, (draft: Draft) => unknown> = {
  'an empty row and column': (it) => (it.addRow({}, ...it.sides()), it.addColumn(it.signed(), 1, 2)),
  'a fixed column': (it) => it.addDenseColumn(0, 0),
  'a singleton row': (it) => it.addRow({ [it.coreColumn()]: it.signed() }, ...it.pick([it.sides(), [0, 0]])),
  'a redundant row': (it) => it.addRow(it.coreEntries(), 1000, it.pick([1000, Infinity])),
  'a forcing row': (it) => {
    const [up, down] = [it.addDenseColumn(0, it.pick([2, Infinity])), it.addDenseColumn(3, 0)];
    const sign = it.pick([-1, 1]);
    it.addRow(
      { [up]: 2 * sign, [down]: -3 * sign },
      ...(sign > 0 ? [it.pick([0, Infinity]), 0] : [0, Infinity]),
    );
  },
  'a column that no row holds back': (it) => {
    const sign = it.pick([-1, 1]);
    const entry = ([low, , high]: Row) => (low === -Infinity ? sign : high === Infinity ? -sign : 0);
    it.addColumn(2 * sign, 1, 1, entry);
  },
  'a free column that satisfies its rows': (it) => {
    const j = it.addColumn(0, it.pick([1, Infinity]), Infinity);
    it.addRow({ ...it.coreEntries(), [j]: 2 }, 0, Infinity);
    it.addRow({ ...it.coreEntries(), [j]: -3 }, Infinity, 0);
  },
  'a slack in an equality': (it) => it.addColumn(it.signed(), ...it.sides(), (_, i) => (i ? 0 : it.signed())),
  'a slack without cost': (it) => it.addColumn(0, ...it.sides(), (_, i) => (i === 3 ? it.signed() : 0)),
  'a singleton column that makes its row tight': (it) => {
    const j = it.addColumn(2, it.pick([1000, Infinity]), it.pick([1, Infinity]));
    const sign = it.pick([-1, 1]);
    it.addRow(
      { ...it.coreEntries(), [j]: 3 * sign },
      ...(sign > 0 ? [1, it.pick([1, Infinity])] : [Infinity, 1]),
    );
    return { keepsRow: true };
  },
  'a doubleton equality': (it) => {
    it.addRow({ [it.addDenseColumn(...it.sides())]: it.signed(), [it.coreColumn()]: it.signed() }, 0, 0);
  },
  'an implied free column': (it) => {
    const j = it.addColumn(it.signed(), 1000, Infinity, (_, i) => (i === 2 ? it.signed() : 0));
    it.addRow({ ...it.coreEntries(), [j]: it.signed() }, 0, 0);
  },
  'parallel rows': (it) => {
    const ratio = it.signed();
    it.addRow({ ...it.rows[it.pick([2, 3, 4])][1].map((term) => ratio * term) }, ...it.sides());
  },
  'parallel columns': (it) => {
    const [k, ratio] = [it.coreColumn(), it.signed()];
    it.addColumn(ratio * it.costs[k], ...it.sides(), ([, terms]) => ratio * terms[k]);
  },
  'a dominated column': (it) => {
    const [k, ratio] = [it.coreColumn(), it.pick([0.5, 3])];
    it.upper[k] = Infinity;
    it.addColumn(ratio * it.costs[k] + 1, 1, it.pick([1, Infinity]), ([, terms]) => ratio * terms[k]);
  },
};
