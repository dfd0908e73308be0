/**
 * A best-bound tree whose nodes are whole HiGHS solves. Nearly always the root is all of it. It grows where HiGHS's
 * optimum leaks through a big M: such an answer is still a bound, and fixing the variable that leaks removes the M.
 * Values here are in the minimizing sense, so the bound of an empty box is Infinity.
 */
import { relativeGap } from '../../core/criteria.js';
import type { PackedLinearProblem } from '../../core/problem.js';
import type { Incumbent } from '../../core/result.js';
import { attempts } from './attempts.js';
import { withSmallerMs } from './big-m.js';
import {
  biggestSwitch,
  holds,
  leakingColumn,
  simplest,
  split,
  wholeBox,
  withIntegersFixed,
  withoutFixedTerms,
  type Box,
} from './boxes.js';
import type { Conversation } from './conversation.js';
import { Doubt } from './doubt.js';
import type { Answer, Request } from './protocol.js';
import { scalingOf, type Scaling } from './scaling.js';

/** A tree that has grown this large turns to tight tolerances, which leak less but err more. */
const TIGHT_FROM_NODES = 100;
/** A first point of an extreme problem is sought with no M above this, and in this many nodes. */
const PROBE_M = 1e4;
const PROBE_NODES = 200;

interface Node {
  box: Box;
  bound: number;
  /** The box that HiGHS gave the bound for. A better point anywhere in it refutes the bound. */
  source: Box;
  /** The bound comes from a fragile problem, and no second opinion backs it. */
  doubtful?: boolean;
}

/** What HiGHS has said of a box. */
interface Opinion {
  bound: number;
  answer: Answer;
}

function leastBound(nodes: Node[]): number {
  return nodes.reduce((least, { bound }) => Math.min(least, bound), Infinity);
}

export class Tree {
  /** Why a box was left unresolved, if one was. */
  trouble?: string;
  readonly #sign: number;
  readonly #scaling: Scaling;
  readonly #open: Node[];
  #settled: Node[] = [];
  #visited = 0;
  readonly #doubt: Doubt;

  /** `problem` is the run's own, or that without its objective. */
  constructor(
    private readonly conversation: Conversation,
    private readonly problem: PackedLinearProblem,
  ) {
    const box = wholeBox(problem, conversation.context.options.tolerance);
    this.#sign = problem.sense === 'minimize' ? 1 : -1;
    this.#scaling = scalingOf(problem);
    this.#open = box.lower.some((limit, at) => limit > box.upper[at])
      ? []
      : [{ box, source: box, bound: -Infinity }];
    this.#doubt = new Doubt(conversation.context.options);
  }

  /** Resolves to the overall bound in the problem's own sense, or to undefined if it was cut short or proves nothing. */
  async search(): Promise<number | undefined> {
    const { conversation } = this;
    if (this.#scaling.extreme && this.#open.length > 0) await this.#probe(this.#open[0]);
    while (this.#open.length > 0) {
      if (conversation.context.signal.aborted || (this.#visited > 0 && conversation.isSpent))
        return undefined;
      const node = this.#open.sort((a, b) => b.bound - a.bound).pop()!;
      const isClosed = this.#closes(node.bound) && !(node.doubtful && this.#doubt.remains);
      const children = isClosed ? [] : await this.#visit(node);
      if (children.length === 0) this.#settled.push(node);
      this.#open.push(...children);
      this.#reopenRefuted();
      this.#report(Infinity);
    }
    if (conversation.context.signal.aborted || this.#scaling.distorted) return undefined;
    return this.#sign * leastBound(this.#settled);
  }

  get isDistorted(): boolean {
    return this.#scaling.distorted;
  }

  #valueOf({ objective }: Incumbent): number {
    return this.problem === this.conversation.context.problem ? this.#sign * objective : 0;
  }

  get #incumbent(): number | undefined {
    const best = this.conversation.context.best();
    return best && this.#valueOf(best);
  }

  get #slack(): number {
    const { gap, tolerance } = this.conversation.context.options;
    return Math.max(gap, tolerance);
  }

  #closes(bound: number): boolean {
    const incumbent = this.#incumbent;
    if (incumbent === undefined) return bound === Infinity;
    return bound >= incumbent || (bound > -Infinity && relativeGap(incumbent, bound) <= this.#slack);
  }

  /** Passes on the overall bound, given that of the box in hand. */
  #report(current: number): void {
    const { context } = this.conversation;
    if (this.problem !== context.problem || this.#scaling.distorted) return;
    const bound = Math.min(
      leastBound(this.#settled),
      leastBound(this.#open),
      this.#incumbent ?? Infinity,
      current,
    );
    // Held back a little where it is in doubt, so that it cannot end the run before the second opinion.
    const margin = this.#scaling.fragile ? 2 * this.#slack * Math.max(1, Math.abs(bound)) : 0;
    if (Number.isFinite(bound)) context.report({ bound: this.#sign * (bound - margin) });
  }

  #problemOf({ box }: Node): PackedLinearProblem {
    const part = { ...this.problem, ...box };
    if (!this.#scaling.fragile && this.#visited === 0) return part;
    const incumbent = this.#incumbent;
    const cutoff =
      incumbent === undefined ? undefined : incumbent + this.#slack * Math.max(1, Math.abs(incumbent));
    return withoutFixedTerms(withSmallerMs(withoutFixedTerms(part), cutoff && this.#sign * cutoff));
  }

  /** HiGHS may find no point at all beside a huge M, and it takes an incumbent to shrink one. */
  async #probe(root: Node): Promise<void> {
    if (this.#incumbent !== undefined) return;
    const part = withSmallerMs({ ...this.problem, ...root.box }, undefined, PROBE_M);
    const [usual] = attempts(part, this.conversation.context.options);
    await this.#consult(root, part, { ...usual, mip_max_nodes: PROBE_NODES });
  }

  /** Raises the node's bound, and gives the nodes that replace it, if any. */
  async #visit(node: Node): Promise<Node[]> {
    const began = performance.now();
    const hadIncumbent = this.#incumbent !== undefined;
    const part = this.#problemOf(node);
    const { fragile, extreme } = this.#scaling.fragile ? scalingOf(part) : this.#scaling;
    const [usual, tight, plain, tightAndPlain] = attempts(part, this.conversation.context.options);
    const tries =
      ++this.#visited < TIGHT_FROM_NODES ? [usual, plain, tight, tightAndPlain] : [tight, usual, plain];
    const adopt = ({ bound }: Opinion, doubtful: boolean): void => {
      if (bound >= node.bound || node.doubtful) Object.assign(node, { bound, source: node.box, doubtful });
    };
    const branch = (column: number, x: Float64Array | undefined): Node[] =>
      split(node.box, column, x?.[column] ?? 0).map((box) => ({ ...node, box }));

    for (const options of tries) {
      const first = await this.#consult(node, part, options, (bound) =>
        this.#report(Math.max(node.bound, bound)),
      );
      if (this.conversation.context.signal.aborted) return [node];
      if (first) adopt(first, fragile);
      let x = first?.answer.x;
      if (first && this.#closes(first.bound)) {
        if (!fragile) return [];
        const limits = this.#doubt.spend(performance.now() - began, first.answer.iterations);
        const column = extreme ? biggestSwitch(part) : undefined;
        // With no point in hand, `infeasible` would rest on this answer alone, so it is never taken.
        if (this.#incumbent === undefined && column !== undefined) {
          node.bound = -Infinity;
          if (!limits)
            this.trouble = 'it found no point, which proves nothing with coefficients so far apart';
        }
        if (!limits) return [];
        if (column !== undefined) return branch(column, x);
        const second = await this.#consult(node, part, { ...(options.presolve ? usual : plain), ...limits });
        const agrees = second && (this.#closes(second.bound) || second.answer.status.endsWith('limit'));
        if (agrees && !this.#isRefuted(node.box, first.bound)) return [];
        x = second?.answer.x;
      } else if (fragile && !hadIncumbent && this.#incumbent !== undefined) {
        // A first incumbent bounds the variables, which may be all that the Ms need to shrink.
        return [node];
      }
      if (this.conversation.isSpent) return [node];
      const column = (x && leakingColumn(part, x)) ?? (fragile ? biggestSwitch(part) : undefined);
      if (column !== undefined) return branch(column, x);
    }
    // Stuck, but perhaps only for want of a second opinion.
    if (this.#isRefuted(node.source, node.bound)) node.bound = -Infinity;
    if (this.#closes(node.bound)) return [];
    this.trouble = 'none of its answers passed the check, so there is no proof';
    return [];
  }

  #reopenRefuted(): void {
    const best = this.conversation.context.best();
    for (const node of [...this.#open, ...this.#settled]) {
      if (!this.#isRefuted(node.source, node.bound, best)) continue;
      node.bound = -Infinity;
      if (!this.#settled.includes(node)) continue;
      this.#settled = this.#settled.filter((other) => other !== node);
      this.#open.push(node);
    }
  }

  #isRefuted(box: Box, bound: number, best = this.conversation.context.best()): boolean {
    if (!best) return false;
    const value = this.#valueOf(best);
    const isBeaten = bound > value && relativeGap(value, bound) > this.#slack;
    return isBeaten && holds({ ...this.problem, ...box }, best.x);
  }

  /** Asks HiGHS, and offers its point, repaired if need be. Undefined if it has no bound, or one that is refuted. */
  async #consult(
    { box }: Node,
    part: PackedLinearProblem,
    options: Request['options'],
    onBound?: (bound: number) => void,
  ): Promise<Opinion | undefined> {
    const { conversation } = this;
    const { context } = conversation;
    const answer = await conversation.ask(simplest(part), options, (bound) => onBound?.(this.#sign * bound));
    if (!answer) return undefined;
    const { status, x } = answer;
    if (x) await context.offer({ x });
    if (status === 'unknown' || status === 'unbounded' || status === 'infeasible-or-unbounded')
      return undefined;
    const bound = status === 'infeasible' ? Infinity : this.#sign * (answer.bound ?? -this.#sign * Infinity);
    if (x && status === 'optimal' && !this.#closes(bound)) {
      const repaired = await conversation.ask(withIntegersFixed(part, x), options);
      if (repaired?.status === 'optimal' && repaired.x) await context.offer({ x: repaired.x });
    }
    return this.#isRefuted(box, bound) ? undefined : { bound, answer };
  }
}
