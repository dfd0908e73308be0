#include "lp/scaling.h"

#include <algorithm>
#include <cmath>

namespace incumbent {
namespace {

std::vector<double> product(std::span<const double> values, const std::vector<double>& factors) {
  std::vector<double> result(values.size());
  for (size_t i = 0; i < values.size(); ++i) result[i] = values[i] * factors[i];
  return result;
}

std::vector<double> scaleBounds(std::span<const double> bounds, const std::vector<double>& factors) {
  const bool isUnmoved = !bounds.empty() && (bounds[0] == 0 || std::isinf(bounds[0])) &&
                         std::ranges::all_of(bounds, [&](double bound) { return bound == bounds[0]; });
  return isUnmoved ? std::vector{bounds[0]} : product(bounds, factors);
}

}  // namespace

ScaledVectors scaleVectors(const LinearProblem& problem, Multipliers multipliers) {
  ScaledVectors scaled;
  Scaling& scaling = scaled.scaling;
  scaling.rowFactor = std::move(multipliers.rows);
  scaling.columnFactor = std::move(multipliers.columns);
  scaled.cost = product(problem.objective, scaling.columnFactor);
  scaled.rowLower = product(problem.rowLower, scaling.rowFactor);
  scaled.rowUpper = product(problem.rowUpper, scaling.rowFactor);
  const double limits = limitNorm(scaled.rowLower, scaled.rowUpper), costs = euclideanNorm(scaled.cost);
  const double limitScale = 1 / (1 + limits), costScale = 1 / (1 + costs);
  scaling.limitNorm = limits * limitScale;
  scaling.costNorm = costs * costScale;
  for (double& cost : scaled.cost) cost *= problem.sign * costScale;
  for (double& limit : scaled.rowLower) limit *= limitScale;
  for (double& limit : scaled.rowUpper) limit *= limitScale;
  for (double& factor : scaling.columnFactor) factor = limitScale / factor;
  for (double& factor : scaling.rowFactor) factor = costScale / factor;
  scaling.unit = 1 / (limitScale * costScale);
  scaled.lower = scaleBounds(problem.lower, scaling.columnFactor);
  scaled.upper = scaleBounds(problem.upper, scaling.columnFactor);
  return scaled;
}

void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals) {
  for (int j = 0; j < problem.columns(); ++j) {
    x[j] = std::min(std::max(x[j], problem.lower[j]), problem.upper[j]) * scaling.columnFactor[j];
  }
  for (int i = 0; i < problem.rows(); ++i) {
    const double y = problem.sign * duals[i];
    duals[i] = std::isinf(y > 0 ? problem.rowLower[i] : problem.rowUpper[i]) ? 0 : y * scaling.rowFactor[i];
  }
}

void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y) {
  for (int j = 0; j < problem.columns(); ++j) {
    const double factor = scaling.columnFactor[j], lower = problem.lower[j], upper = problem.upper[j];
    x[j] = x[j] <= lower * factor ? lower : x[j] >= upper * factor ? upper : x[j] / factor;
  }
  for (int i = 0; i < problem.rows(); ++i) y[i] = problem.sign * y[i] / scaling.rowFactor[i] + 0.0;
}

void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual) {
  for (size_t j = 0; j < primal.size(); ++j) primal[j] /= scaling.columnFactor[j];
  for (size_t i = 0; i < dual.size(); ++i) dual[i] /= scaling.rowFactor[i];
}

}  // namespace incumbent
