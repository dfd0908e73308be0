#include "lp/check/rays.h"

#include <algorithm>

#include "lp/check/implied_bounds.h"
#include "lp/check/tangent.h"
#include "lp/check/transposed_product.h"

namespace incumbent {
namespace {

constexpr double kLargestError = 1e-9;

/// A gain of `largeGain` needs to be only beyond rounding, however large its terms.
bool isSignificant(const CompensatedSum& gain, double relativeError, double largeGain = HUGE_VAL) {
  const double share = gain.value() > largeGain ? 2e-14 : 1e-10;
  return relativeError <= kLargestError && gain.value() > std::max(share, 1e6 * relativeError) * gain.size();
}

bool isDualRay(const LinearProblem& problem, std::span<const double> rowRounding, std::span<const double> y) {
  CompensatedSum gain;
  double weight = 0;
  for (int i = 0; i < problem.rows(); ++i) {
    weight += std::abs(y[i]);
    if (y[i] != 0) gain.add(y[i] * limitFor(y[i], problem.rowLower[i], problem.rowUpper[i]));
    if (!rowRounding.empty()) gain.add(-std::abs(y[i]) * rowRounding[i]);
  }
  double error = 0;
  const ZeroedArray<Sum> products = transposedProduct(problem.matrix, problem.columns(), y);
  for (int j = 0; j < problem.columns(); ++j) {
    const auto [value, size] = products[j];
    if (!std::isfinite(size)) return false;
    if (value == 0) continue;
    const double bound = limitFor(-value, problem.lower[j], problem.upper[j]);
    if (std::isinf(bound)) {
      error = std::max(error, std::abs(value) / size);
    } else {
      gain.add(-value * bound);
      gain.add(-1e-14 * size * std::abs(bound));  // The rounding in `value`, which a far bound magnifies.
    }
  }
  return isSignificant(gain, error, 1e-4 * weight);
}

/// The curvature is of the second order in the direction's error, so it is held to mere rounding.
bool isFlatAlong(const LinearProblem& problem, std::span<const double> direction) {
  const CompensatedSum curvature = quadraticTerm(problem, direction);
  const ZeroedArray<Sum> products = symmetricProduct(problem, direction);
  double size = 0;
  for (int j = 0; j < problem.columns(); ++j) {
    if (direction[j] == 0) continue;
    if (!(std::abs(products[j].value) <= kLargestError * products[j].size)) return false;
    size += std::abs(direction[j]) * products[j].size;
  }
  return problem.sign * curvature.value() <= 1e-15 * size;
}

bool isPrimalRay(const LinearProblem& problem, std::span<const double> direction) {
  CompensatedSum gain;
  for (int j = 0; j < problem.columns(); ++j) gain.add(-problem.sign * problem.objective[j] * direction[j]);
  double error = 0;
  const CsrView& matrix = problem.matrix;
  for (int i = 0; i < problem.rows() && error <= kLargestError; ++i) {
    Sum change;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      change.add(matrix.value[k] * direction[matrix.index[k]]);
    }
    if (!std::isfinite(change.size)) return false;
    const double ahead = change.value > 0 ? problem.rowUpper[i] : problem.rowLower[i];
    if (change.value != 0 && std::isfinite(ahead))
      error = std::max(error, std::abs(change.value) / change.size);
  }
  return isSignificant(gain, error) && (!problem.isQuadratic() || isFlatAlong(problem, direction));
}

/// A computed ray has noise where the exact one has zeros, so it is tried with more and more of its
/// smallest entries dropped. Whatever passes is a certificate in its own right.
template <class Test>
bool passesWhenCleaned(std::vector<double> ray, const StopFlag& stop, const Test& test) {
  double largest = 0;
  for (const double entry : ray) {
    if (!std::isfinite(entry)) return false;
    largest = std::max(largest, std::abs(entry));
  }
  if (test(ray)) return true;
  for (const double share : {1e-14, 1e-11, 1e-9, 1e-7, 1e-5}) {
    stop.throwIfRequested();
    bool changed = false;
    for (double& entry : ray) {
      if (entry == 0 || std::abs(entry) >= share * largest) continue;
      entry = 0;
      changed = true;
    }
    if (changed && test(ray)) return true;
  }
  return false;
}

bool isDualRayEitherWay(const LinearProblem& problem, std::span<const double> rowRounding,
                        std::span<const double> ray, const StopFlag& stop) {
  return std::ranges::any_of(std::initializer_list<double>{1, -1}, [&](double sign) {
    std::vector<double> y(ray.size());
    for (int i = 0; i < problem.rows(); ++i) {
      const double entry = sign * ray[i];
      y[i] = std::isinf(limitFor(entry, problem.rowLower[i], problem.rowUpper[i])) ? 0 : entry;
    }
    return passesWhenCleaned(std::move(y), stop,
                             [&](const auto& tried) { return isDualRay(problem, rowRounding, tried); });
  });
}

}  // namespace

bool provesInfeasible(const LinearProblem& problem, std::span<const double> rowRounding,
                      std::span<const double> ray, const StopFlag& stop) {
  if (isDualRayEitherWay(problem, rowRounding, ray, stop)) return true;
  // A tiny coefficient, or noise in the ray, needs a bound that the variable may have only through rows.
  ImpliedBounds implied(problem);
  implied.propagate({}, stop);
  for (int j = 0; j < problem.columns(); ++j) {
    if (std::isfinite(problem.lower[j])) implied.lower[j] = problem.lower[j];
    if (std::isfinite(problem.upper[j])) implied.upper[j] = problem.upper[j];
  }
  LinearProblem bounded = problem;
  bounded.lower = implied.lower;
  bounded.upper = implied.upper;
  return isDualRayEitherWay(bounded, rowRounding, ray, stop);
}

bool provesUnbounded(const LinearProblem& problem, std::span<const double> ray, const StopFlag& stop) {
  std::vector<double> direction(ray.size());
  for (int j = 0; j < problem.columns(); ++j) {
    direction[j] = std::isinf(ray[j] > 0 ? problem.upper[j] : problem.lower[j]) ? ray[j] : 0;
  }
  return passesWhenCleaned(std::move(direction), stop,
                           [&](const auto& tried) { return isPrimalRay(problem, tried); });
}

}  // namespace incumbent
