#include "lp/check/duals.h"

#include <algorithm>

#include "lp/check/sums.h"

namespace incumbent {
namespace {

struct Tally {
  void add(double reducedCost, double size, double bound, bool carried) {
    if (carried) {
      objective += static_cast<long double>(reducedCost) * bound;
      return;
    }
    squares += static_cast<long double>(reducedCost) * reducedCost;
    worstColumn = std::max(worstColumn, std::abs(reducedCost) / std::max(1.0, size));
  }

  DualReading read(const LinearProblem& problem, double costNorm) const {
    return {static_cast<double>(problem.sign * objective + problem.offset),
            static_cast<double>(std::sqrt(squares)) / (1 + costNorm), worstColumn};
  }

  long double objective = 0, squares = 0;
  double worstColumn = 0;
};

}  // namespace

DualCheck checkDuals(const LinearProblem& problem, std::span<const double> x, std::span<double> duals,
                     std::span<double> reducedCosts) {
  Tally active;
  for (int i = 0; i < problem.rows(); ++i) {
    const double y = problem.sign * duals[i];
    const double limit = leanedOn(y, problem.rowLower[i], problem.rowUpper[i]);
    if (y == 0 || std::isinf(limit)) {
      duals[i] = 0;
    } else {
      active.objective += static_cast<long double>(y) * limit;
    }
  }

  Tally finite = active;
  bool feasible = true;
  const std::vector<Sum> products = transposedProduct(problem, duals);
  for (int j = 0; j < problem.columns(); ++j) {
    reducedCosts[j] = problem.objective[j] - products[j].value;
    const double cost = problem.sign * reducedCosts[j];
    if (cost == 0) continue;
    const double size = std::abs(problem.objective[j]) + products[j].size;
    const double bound = leanedOn(cost, problem.lower[j], problem.upper[j]);
    active.add(cost, size, bound, cost > 0 ? x[j] <= bound : x[j] >= bound);
    finite.add(cost, size, bound, std::isfinite(bound));
    feasible = feasible && (std::isfinite(bound) || std::abs(cost) <= 1e-9 * size);
  }

  const double costNorm = euclideanNorm(problem.objective);
  DualCheck check{active.read(problem, costNorm), finite.read(problem, costNorm), {}};
  if (feasible && std::isfinite(check.finiteBounds.objective)) check.bound = check.finiteBounds.objective;
  return check;
}

}  // namespace incumbent
