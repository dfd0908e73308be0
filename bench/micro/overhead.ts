/** One `solve()`, in a warm process, of a problem so small that the call is most of the cost. */
import { generateProblem } from '../../datasets/index.js';
import { solve, type SolveOptions } from '../../index.js';
import { counting, type Case, type Setting } from './case.js';

function overhead(name: string, family: string, options: SolveOptions, size = 4): Case {
  return {
    name: `${name}, ${options.device}`,
    unit: 'solve',
    async open() {
      const problem = await generateProblem(family, { size });
      return counting(async () => {
        const { stopReason } = await solve(problem, options);
        if (stopReason !== (options.iterationLimit ? 'iteration-limit' : 'finished')) {
          throw new Error(`the solve ended as '${stopReason}'`);
        }
      });
    },
  };
}

export function overheadCases({ places }: Setting): Case[] {
  const devices = new Set(places.map(({ device }) => device));
  return [...devices].flatMap((device) => [
    overhead('lp to its optimum', 'transport', { device }),
    overhead('mip to its optimum', 'knapsack', { device }),
    device === 'cpu'
      ? overhead('routing to its optimum', 'cvrp', { device })
      : overhead('one batch of routing', 'cvrp', { device, iterationLimit: 1 }),
    overhead('one iteration of pdlp', 'transport', { device, solvers: ['pdlp'], iterationLimit: 1 }),
    // Presolve alone would settle a smaller one.
    overhead(
      'one step of feasibility-jump',
      'knapsack',
      { device, solvers: ['feasibility-jump'], iterationLimit: 1 },
      20,
    ),
  ]);
}
