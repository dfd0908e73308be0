/** A placeholder for the search: it appends each task to the first route that the check allows. */
import { checkRoute } from '../../core/routing/check-route.js';
import { openTasks } from '../../core/routing/obstacles.js';
import { planOf } from '../../core/routing/plan.js';
import { defineRoutingSolver } from '../../core/routing/solver.js';
import type { Solver } from '../../core/solver.js';

export function ruinRecreate(): Solver {
  return defineRoutingSolver({
    name: 'ruin-recreate',
    async run({ instance, offer }) {
      const routes = instance.vehicles.flatMap(({ count, locked }, vehicle) =>
        Array.from({ length: Math.min(count, instance.tasks.length) }, (_, copy) => ({
          vehicle,
          copy,
          visits: locked,
        })),
      );
      for (const task of openTasks(instance)) {
        const { visits: own, carrier } = instance.tasks[task];
        for (const route of routes.filter(({ vehicle }) => (carrier ?? vehicle) === vehicle)) {
          const visits = [...new Set([...route.visits, ...own])];
          if (checkRoute(instance, { ...route, visits }).violations.length > 0) continue;
          route.visits = visits;
          break;
        }
      }
      await offer(planOf(instance, routes));
    },
  });
}
