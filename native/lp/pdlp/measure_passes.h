// Passes that measure a point or a ray, and change no iterate.
#pragma once

#include "lp/pdlp/step_maths.h"

namespace incumbent::pdlp {

struct Point {
  double *x, *y;
};

struct SideTotals {
  static constexpr int kSums = 5;
  double residualSquared, scaledResidualSquared, primalObjective, dualObjective, distanceSquared;
};

/// The part of a reduced cost that no active bound carries.
HOST_DEVICE double dualResidual(double reducedCost, double x, Interval bounds) {
  return (reducedCost > 0 ? x <= bounds.lower : x >= bounds.upper) ? 0 : reducedCost;
}

/// Over Ax.
struct MeasureRows : Pass {
  using Totals = SideTotals;
  ProblemView problem;
  const double *y, *anchor;

  HOST_DEVICE void apply(int i, double activity, Operands, Totals& totals) const {
    const Interval limits = problem.limits[i];
    const double residual = activity - limits.clip(activity);
    totals.residualSquared += square(residual * problem.rowFactor[i] * problem.unit);
    totals.scaledResidualSquared += square(residual);
    totals.dualObjective += y[i] == 0 ? 0 : y[i] * limits.support(y[i]);
    totals.distanceSquared += square(y[i] - anchor[i]);
  }
};

/// Over Aᵀy.
struct MeasureColumns : Pass {
  using Totals = SideTotals;
  ProblemView problem;
  const double *x, *anchor;

  HOST_DEVICE void apply(int j, double product, Operands, Totals& totals) const {
    const double cost = problem.cost[j], reducedCost = cost - product;
    const double residual = dualResidual(reducedCost, x[j], problem.bounds[j]);
    totals.residualSquared += square(residual * problem.columnFactor[j] * problem.unit);
    totals.scaledResidualSquared += square(residual);
    totals.primalObjective += cost * x[j];
    totals.dualObjective += (reducedCost - residual) * x[j];
    totals.distanceSquared += square(x[j] - anchor[j]);
  }
};

struct WorstTotals {
  static constexpr int kSums = 1;
  double bound, violation, unbounded, infeasibility;
};

/// Over Ax, given Σ|a·x| of each row.
struct WorstRow : Pass {
  using Totals = WorstTotals;
  ProblemView problem;
  const double *y, *sizes;

  HOST_DEVICE void apply(int i, double activity, Operands, Totals& worst) const {
    const Interval limits = problem.limits[i];
    const double unscale = problem.rowFactor[i] * problem.unit, nearest = limits.clip(activity);
    const double missed = (fabs(activity - nearest) - 1e-12 * sizes[i]) * unscale;
    worst.violation = larger(worst.violation, missed / larger(1, fabs(nearest) * unscale));
    worst.bound += y[i] == 0 ? 0 : y[i] * limits.support(y[i]);
  }
};

/// Over Aᵀy, given Σ|a·y| of each column.
struct WorstColumn : Pass {
  using Totals = WorstTotals;
  ProblemView problem;
  const double *x, *sizes;
  double costFloor;
  /// The sizes of each cost's terms, and the curvature of the separable variables.
  Vector costSizes, separable;

  HOST_DEVICE void apply(int j, double product, Operands, Totals& worst) const {
    const Interval bounds = problem.bounds[j];
    const double unscale = problem.columnFactor[j] * problem.unit, reducedCost = problem.cost[j] - product;
    const double own = larger(costFloor, fabs(costSizes[j]) * unscale);
    const double relative = unscale / Interval{own, 1e3 * own}.clip(sizes[j] * unscale);
    const double bound = bounds.support(reducedCost);
    worst.violation = larger(worst.violation, fabs(dualResidual(reducedCost, x[j], bounds)) * relative);
    const double uncarried = isFinite(bound) ? 0 : fabs(reducedCost) * relative;
    worst.unbounded = larger(worst.unbounded, uncarried);
    if (const double curvature = separable[j]; curvature > 0) {
      const double least = bounds.clip(x[j] - reducedCost / curvature);
      worst.bound += reducedCost * least + curvature / 2 * square(least - x[j]);
    } else {
      worst.infeasibility = larger(worst.infeasibility, uncarried);
      worst.bound += isFinite(bound) ? reducedCost * bound : 0;
    }
  }
};

struct RayTotals {
  static constexpr int kSums = 1;
  double gain, violation;
};

/// The difference of two points, or `to` alone if there is no `from`.
struct Direction {
  const double *to, *from;

  HOST_DEVICE double operator[](int i) const { return from ? to[i] - from[i] : to[i]; }
};

/// Keeps the part of a primal direction that no bound stops.
struct FormPrimalRay : Pass {
  using Totals = RayTotals;
  ProblemView problem;
  Direction direction;
  double* ray;

  HOST_DEVICE void apply(int j, double, Operands, Totals& totals) const {
    ray[j] = isFinite(problem.bounds[j].support(-direction[j])) ? 0 : direction[j];
    totals.gain -= problem.cost[j] * ray[j];
  }
};

/// Over A times the primal ray.
struct TestPrimalRay : Pass {
  using Totals = RayTotals;
  ProblemView problem;

  HOST_DEVICE void apply(int i, double change, Operands, Totals& totals) const {
    if (isFinite(problem.limits[i].support(-change)))
      totals.violation = larger(totals.violation, fabs(change));
  }
};

/// Keeps the part of a dual direction that leans on finite limits.
struct FormDualRay : Pass {
  using Totals = RayTotals;
  ProblemView problem;
  Direction direction;
  double* ray;

  HOST_DEVICE void apply(int i, double, Operands, Totals& totals) const {
    const double limit = problem.limits[i].support(direction[i]);
    ray[i] = isFinite(limit) ? direction[i] : 0;
    if (isFinite(limit)) totals.gain += limit * ray[i];
  }
};

/// Over Aᵀ times the dual ray.
struct TestDualRay : Pass {
  using Totals = RayTotals;
  ProblemView problem;

  HOST_DEVICE void apply(int j, double product, Operands, Totals& totals) const {
    const double bound = problem.bounds[j].support(-product);
    if (isFinite(bound)) {
      totals.gain -= bound * product;
    } else {
      totals.violation = larger(totals.violation, fabs(product));
    }
  }
};

}  // namespace incumbent::pdlp
