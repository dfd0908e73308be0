import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { SolverContext } from '../../core/run/solver.js';
import { atDeadline, onAbort } from '../../core/run/waiting.js';
import type { Engine, EngineEvent, EngineResult, EngineSettings, WarmStart } from './engine.js';
import { solveScaled } from './scaling.js';
import { TREE } from './tuning.js';

interface CallOptions extends WarmStart {
  /** Hears each bound, and ends the call by returning true. */
  onBound?: (bound: number) => boolean;
  /** The rows are wider than the user's, so points are not offered as they come. */
  isRelaxed?: boolean;
}

/** An engine as one run uses it: its iterations count against the run's limit, and its progress is reported. */
export class MeteredEngine {
  #iterations = 0;
  #hasStarted = false;
  #hasLoggedPresolve = false;
  readonly #logged = new Set<string>();

  constructor(
    readonly engine: Engine,
    readonly context: SolverContext,
    private readonly threads = (): number => context.options.threads,
  ) {}

  get isSpent(): boolean {
    return this.#iterations >= this.context.options.iterationLimit;
  }

  /** Logs a line only once, since a tree may do the same at every node. */
  logOnce(line: string): void {
    if (!this.#logged.has(line)) this.context.log?.line(line);
    this.#logged.add(line);
  }

  /** Solves the run's problem or a variant. A MIP has the same columns, and trades incumbents with the run meanwhile. */
  async solve(
    problem: PackedLinearProblem,
    settings: EngineSettings,
    { onBound, isRelaxed, ...warmStart }: CallOptions = {},
  ): Promise<EngineResult | undefined> {
    const { context, engine } = this;
    // The LPs that serve a MIP are not counted, since its unit is a node.
    const isCounted = Boolean(problem.integer) === Boolean(context.problem.integer);
    const limit = problem.integer ? 'nodeLimit' : 'pivotLimit';
    const left = isCounted ? Math.max(0, context.options.iterationLimit - this.#iterations) : Infinity;

    const controller = new AbortController();
    const unlink = onAbort(context.signal, () => controller.abort());
    let early: EngineResult | undefined;
    const endWith = (result: EngineResult): void => {
      early = result;
      controller.abort();
    };
    let cancelWatchdog: (() => void) | undefined;
    const onEvent = (event: EngineEvent): void => {
      cancelWatchdog?.();
      if (event.type === 'started') {
        if (!this.#hasStarted) context.log?.phase('solving');
        this.#hasStarted = true;
        context.record({ ready: true });
        if (!problem.integer || settings.presolve === false || !engine.mayHangInPresolve) return;
        const allowed = TREE.presolveMs.least + TREE.presolveMs.perNonzero * problem.matrix.values.length;
        cancelWatchdog = atDeadline(performance.now() + allowed, () => {
          this.logOnce('presolve seems to be stuck, so that solve is stopped');
          endWith({ status: 'unknown', iterations: 0 });
        });
      } else if (event.type === 'solution') {
        if (!isRelaxed) void context.offer({ x: event.x });
      } else {
        const { iterations, bound } = event;
        if (isCounted) this.#report(this.#iterations + iterations);
        if (bound !== undefined && onBound?.(bound)) endWith({ status: 'optimal', iterations, bound });
      }
    };

    const result = await solveScaled(engine, {
      problem,
      ...warmStart,
      settings: { ...settings, [limit]: Math.min(left, settings[limit] ?? Infinity) },
      ...(problem.integer && {
        start: context.best()?.x,
        // Its own points do not come back: they would arrive at a moment that differs from run to run.
        onIncumbent: (listener) =>
          context.onIncumbent(({ x, solver }) => solver !== engine.name && listener(x)),
      }),
      onEvent,
      threads: this.threads,
      log: this.#logCall(problem, settings),
      signal: controller.signal,
      resources: context.resources,
    })
      .then((full) => full ?? early)
      .finally(() => {
        unlink();
        cancelWatchdog?.();
      });
    if (result && isCounted) this.#report((this.#iterations += result.iterations));
    return result;
  }

  #report(iterations: number): void {
    if (this.context.problem.integer) this.context.record({ nodes: iterations });
    this.context.report({ iterations });
  }

  /** Logs the method. Gives the engine the log for the first solve of the run's own problem. */
  #logCall(problem: PackedLinearProblem, settings: EngineSettings): ((line: string) => void) | undefined {
    const { log, problem: own } = this.context;
    if (!log) return undefined;
    const lpMethod = settings.method === 'interior-point' ? 'an interior point with crossover' : 'simplex';
    const method = problem.integer ? 'branch and cut' : problem.quadratic ? 'an active set' : lpMethod;
    const tolerance = (problem.integer ? settings.mipTolerance : settings.primalTolerance)?.toExponential(0);
    this.logOnce(
      `${method}${settings.presolve === false ? ' without presolve' : ''}, to a tolerance of ${tolerance}`,
    );
    if (this.#hasLoggedPresolve || problem.objective !== own.objective || problem.integer !== own.integer)
      return undefined;
    this.#hasLoggedPresolve = true;
    return (line) => log.line(line);
  }
}
