#include "lp/check/origin.h"

#include <algorithm>
#include <limits>

#include "lp/check/implied_bounds.h"
#include "lp/check/tangent.h"

namespace incumbent {
namespace {

constexpr double kLeastOrigin = 1e4;
/// Beyond this, doubles no longer hold every whole number.
constexpr double kLargestWhole = 0x1p53;
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

bool isWhole(double value) { return std::trunc(value) == value && std::abs(value) < kLargestWhole; }
bool isFar(double lower, double upper) { return lower >= kLeastOrigin || upper <= -kLeastOrigin; }

double originWithin(double lower, double upper, double largest) {
  const double nearest = std::round(std::max(lower, std::min(upper, 0.0)));
  return std::abs(nearest) >= kLeastOrigin && std::abs(nearest) < largest ? nearest : 0;
}

bool hasFar(std::span<const double> lower, std::span<const double> upper) {
  return !std::ranges::equal(lower, upper, [](double low, double high) { return !isFar(low, high); });
}

/// In an infeasible problem implied bounds can grow without end, so an origin must be comparable to a limit.
double largestOrigin(const LinearProblem& problem) {
  double largest = 0;
  for (const auto limits : {problem.lower, problem.upper, problem.rowLower, problem.rowUpper}) {
    for (const double limit : limits) {
      if (std::abs(limit) < kLargestWhole) largest = std::max(largest, std::abs(limit));
    }
  }
  return std::min(kLargestWhole, 1e4 * largest);
}

/// With all the digits that are left where the terms cancel.
std::vector<double> gradientAt(const LinearProblem& problem, std::span<const double> x) {
  std::vector<double> gradient(problem.objective.begin(), problem.objective.end());
  const CsrView& lower = problem.quadratic;
  std::vector<CompensatedSum> products(problem.isQuadratic() ? x.size() : 0);
  for (int i = 0; i < std::ssize(products); ++i) {
    for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
      products[i].addProduct(lower.value[k], x[lower.index[k]]);
      if (lower.index[k] != i) products[lower.index[k]].addProduct(lower.value[k], x[i]);
    }
  }
  for (size_t j = 0; j < products.size(); ++j) gradient[j] = products[j].plus(gradient[j]);
  return gradient;
}

Translation translate(const LinearProblem& problem, std::vector<double> origin) {
  Translation translated;
  CompensatedSum offset;
  for (int j = 0; j < problem.columns(); ++j) {
    translated.lower.push_back(problem.lower[j] - origin[j]);
    translated.upper.push_back(problem.upper[j] - origin[j]);
    offset.addProduct(problem.objective[j], origin[j]);
  }
  const CsrView& matrix = problem.matrix;
  for (int i = 0; i < problem.rows(); ++i) {
    CompensatedSum shift;
    bool exact = true;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const double from = origin[matrix.index[k]];
      if (from == 0) continue;
      shift.addProduct(matrix.value[k], from);
      exact &= isWhole(1024 * matrix.value[k]);
    }
    const double rounding = kEpsilon * shift.size();
    const auto limitOf = [&](double limit, double direction) {
      if (std::isinf(limit)) return limit;
      const bool isExact = rounding < 1e-8 || (exact && isWhole(1024 * limit));
      return shift.subtractedFrom(limit) + (isExact ? 0 : direction * rounding);
    };
    translated.rowLower.push_back(limitOf(problem.rowLower[i], -1));
    translated.rowUpper.push_back(limitOf(problem.rowUpper[i], 1));
    translated.rowRounding.push_back(rounding);
  }
  translated.objective = gradientAt(problem, origin);
  if (problem.isQuadratic()) offset.add(quadraticTerm(problem, origin));
  translated.offset = offset.plus(problem.offset);
  translated.origin = std::move(origin);
  return translated;
}

}  // namespace

LinearProblem Translation::of(const LinearProblem& problem) const {
  LinearProblem translated = problem;
  translated.offset = offset;
  translated.objective = objective;
  translated.lower = lower;
  translated.upper = upper;
  translated.rowLower = rowLower;
  translated.rowUpper = rowUpper;
  return translated;
}

std::optional<Translation> findOrigin(const LinearProblem& problem, const StopFlag& stop) {
  // Most problems return here or after the next loop, which reads only the rows with far limits.
  if (!hasFar(problem.lower, problem.upper) && !hasFar(problem.rowLower, problem.rowUpper)) return {};
  ImpliedBounds bounds(problem);
  for (int i = 0; i < problem.rows(); ++i) {
    if (isFar(problem.rowLower[i], problem.rowUpper[i])) bounds.propagateRow(i);
  }
  if (!hasFar(bounds.lower, bounds.upper)) return {};
  bounds.propagate({}, stop);

  std::vector<double> origin(problem.columns());
  const double largest = largestOrigin(problem);
  for (int j = 0; j < problem.columns(); ++j)
    origin[j] = originWithin(bounds.lower[j], bounds.upper[j], largest);
  for (size_t k = 1; k < problem.switches.size(); k += 2) origin[problem.switches[k]] = 0;
  if (std::ranges::count(origin, 0.0) == problem.columns()) return {};
  return translate(problem, std::move(origin));
}

}  // namespace incumbent
