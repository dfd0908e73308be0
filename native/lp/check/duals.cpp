#include "lp/check/duals.h"

#include <algorithm>

#include "lp/check/tangent.h"
#include "lp/check/transposed_product.h"

namespace incumbent {
namespace {

constexpr DualMeasures kUnreliable{0, HUGE_VAL, HUGE_VAL};
/// The share of a gradient's terms that it may be off by, merely because the point is made of doubles.
constexpr double kGradientRounding = 1e-15;

struct DualTotals {
  void addResidual(double reducedCost, double scale) {
    residual.add(reducedCost);
    worstColumn = std::max(worstColumn, std::abs(reducedCost) / scale);
  }

  void add(double reducedCost, double scale, double bound, bool carried) {
    carried ? objective.addProduct(reducedCost, bound) : addResidual(reducedCost, scale);
  }

  void append(const DualTotals& later) {
    objective.add(later.objective);
    residual.add(later.residual);
    worstColumn = std::max(worstColumn, later.worstColumn);
  }

  DualMeasures read(const LinearProblem& problem, double costNorm) const {
    return {problem.sign * objective.plus(problem.sign * problem.offset) + 0.0,
            residual.value() / (1 + costNorm), worstColumn};
  }

  CompensatedSum objective;
  Norm residual;
  double worstColumn = 0;
};

/// One variable with its reduced cost, as that of a minimization.
struct Column {
  double x, lower, upper, reducedCost, scale;

  double bound() const { return limitFor(reducedCost, lower, upper); }
  bool isOnBound() const { return reducedCost > 0 ? x <= lower : x >= upper; }
  bool isNoise() const { return std::abs(reducedCost) <= 1e-9 * scale; }
};

/// What some columns show, under each rule.
struct ColumnSums {
  void addLinear(const Column& column) {
    const double cost = column.reducedCost, bound = column.bound();
    active.add(cost, column.scale, bound, column.isOnBound());
    finite.add(cost, column.scale, bound, std::isfinite(bound));
    if (column.isNoise()) return;
    feasible &= std::isfinite(bound);
    if (std::isfinite(bound)) significant.addProduct(cost, bound);
  }

  /// Its own square limits what the variable can gain, whatever its bounds.
  void addSeparable(const Column& column, double curvature) {
    const double cost = column.reducedCost;
    const double move =
        std::min(std::max(-cost / curvature, column.lower - column.x), column.upper - column.x);
    for (CompensatedSum* sum : {&active.objective, &finite.objective, &proved, &significant}) {
      sum->addProduct(cost, column.x);
      sum->add(move * (cost + curvature * move / 2));
    }
    if (!column.isOnBound()) active.addResidual(cost, column.scale);
    if (std::isinf(column.bound())) finite.addResidual(cost, column.scale);
  }

  /// The terms of a quadratic objective often cancel, as those of a good fit do. So a residual counts for
  /// nothing if it is within their `rounding`, and otherwise never raises a bound.
  void addCoupled(const Column& column, double rounding) {
    const double cost = column.reducedCost, size = std::abs(cost), bound = column.bound();
    CompensatedSum term;
    term.addProduct(cost, column.x);
    if (size > rounding) term.add(-size * std::abs(column.x));
    // A bound that is further off than zero would only magnify noise.
    const bool isCarried =
        std::isfinite(bound) && !(column.isNoise() && std::abs(bound - column.x) > std::abs(column.x));
    for (const auto& [totals, carries] :
         {std::pair(&active, column.isOnBound()), std::pair(&finite, isCarried)}) {
      totals->add(cost, column.scale, bound, carries);
      if (!carries && size <= rounding) totals->objective.add(term);
    }
    feasible &= std::isfinite(bound) || column.isNoise();
    std::isfinite(bound) ? proved.addProduct(cost, bound) : proved.add(term);
    std::isfinite(bound) && !column.isNoise() ? significant.addProduct(cost, bound) : significant.add(term);
  }

  DualTotals active, finite;
  CompensatedSum
      proved;  ///< The terms of a quadratic objective's bound. A linear one's are those of `finite`.
  CompensatedSum significant;  ///< The same, without the bounds of reduced costs that are noise.
  bool feasible = true, reliable = true;
};

}  // namespace

DualCheck checkDuals(const LinearProblem& problem, std::span<const double> x, std::span<double> duals,
                     std::span<double> reducedCosts, const ParallelFor& parallel) {
  const auto termsOf = [&](Chunk rows) {
    CompensatedSum sum;
    for (int i = rows.begin; i < rows.end; ++i) {
      const double y = problem.sign * duals[i];
      const double limit = limitFor(y, problem.rowLower[i], problem.rowUpper[i]);
      if (y == 0 || std::isinf(limit)) {
        duals[i] = 0;
      } else {
        sum.addProduct(y, limit);
      }
    }
    return sum;
  };
  DualTotals ofRows;
  for (const CompensatedSum& part : mapChunks(parallel, chunksOf(problem.rows(), 0), termsOf))
    ofRows.objective.add(part);

  double floor = 0, costNorm = 0;
  const ParallelFor twoTasks = problem.columns() > kChunkWork ? parallel : ParallelFor{};
  twoTasks.forEach(2, [&](int task) {
    task == 0 ? floor = costFloor(problem) : costNorm = euclideanNorm(problem.objective);
  });
  std::optional<Tangent> tangent;
  if (problem.isQuadratic()) {
    ofRows.objective.add(tangent.emplace(problem, x, parallel).constant);
    costNorm = std::max(costNorm, tangent->productNorm);
  }
  const ZeroedArray<Sum> products = transposedProduct(problem.matrix, problem.columns(), duals, parallel);
  const auto sumsOf = [&](Chunk columns) {
    ColumnSums found;
    for (int j = columns.begin; j < columns.end; ++j) {
      const Sum gradient =
          tangent ? tangent->gradient[j] : Sum{problem.objective[j], std::abs(problem.objective[j])};
      reducedCosts[j] = gradient.value - products[j].value;
      // Huge terms that cancel must not widen the allowance until it swallows the cost, nor round the cost
      // away.
      const double net = std::max({floor, std::abs(problem.objective[j]), std::abs(gradient.value)});
      const double terms = std::max(products[j].size, gradient.size),
                   scale = std::clamp(terms, net, 1e3 * net);
      found.reliable = 1e-16 * terms <= 1e-6 * scale && scale < HUGE_VAL;
      if (!found.reliable) break;
      if (reducedCosts[j] == 0) continue;
      const Column column{x[j], problem.lower[j], problem.upper[j], problem.sign * reducedCosts[j], scale};
      if (!tangent) {
        found.addLinear(column);
      } else if (tangent->separable[j] > 0) {
        found.addSeparable(column, tangent->separable[j]);
      } else {
        found.addCoupled(column, std::min(kGradientRounding * gradient.size, 1e-9 * scale));
      }
    }
    return found;
  };

  DualTotals active = ofRows, finite = ofRows, proved = ofRows, relaxed = ofRows;
  bool feasible = true;
  for (const ColumnSums& found : mapChunks(parallel, chunksOf(problem.columns(), 0), sumsOf)) {
    if (!found.reliable) return {kUnreliable, kUnreliable, {}, {}};
    active.append(found.active);
    finite.append(found.finite);
    relaxed.objective.add(found.significant);
    proved.objective.add(found.proved);
    feasible &= found.feasible;
  }

  DualCheck check{active.read(problem, costNorm), finite.read(problem, costNorm), {}, {}};
  if (!feasible || !std::isfinite(check.finiteBounds.objective)) return check;
  check.bound = (tangent ? proved : finite).read(problem, costNorm).objective;
  check.relaxedBound = relaxed.read(problem, costNorm).objective;
  return check;
}

}  // namespace incumbent
