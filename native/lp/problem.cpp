#include "lp/problem.h"

#include <algorithm>
#include <cmath>

#include "lp/norm.h"

namespace incumbent {

double limitNorm(std::span<const double> rowLower, std::span<const double> rowUpper) {
  Norm norm;
  for (size_t i = 0; i < rowLower.size(); ++i) {
    if (std::isfinite(rowLower[i])) norm.add(rowLower[i]);
    if (std::isfinite(rowUpper[i]) && rowUpper[i] != rowLower[i]) norm.add(rowUpper[i]);
  }
  return norm.value();
}

/// Of the objective, and at most 1.
static double largestCoefficient(const LinearProblem& problem) {
  double most = 0;
  for (const auto values : {problem.objective, problem.quadratic.value}) {
    for (size_t k = 0; k < values.size() && most < 1; ++k) most = std::max(most, std::abs(values[k]));
  }
  return most > 0 ? std::min(1.0, most) : 1;
}

double costFloor(const LinearProblem& problem) {
  double least = 1, most = 0;
  for (const double cost : problem.objective) {
    if (cost != 0) least = std::min(least, std::abs(cost));
    most = std::max(most, std::abs(cost));
  }
  return most > 0 ? std::max(least, 1e-6 * std::min(1.0, most)) : largestCoefficient(problem);
}

double objectiveUnit(const LinearProblem& problem) {
  const CsrView& lower = problem.quadratic;
  double least = 1;
  for (int j = 0; j < lower.rows(); ++j) {
    const double* const entry = lower.diagonalEntry(j);
    if (entry && *entry != 0) least = std::min(least, std::abs(*entry));
  }
  const double most = largestCoefficient(problem);
  return std::min(most, std::max({least, 1e-6 * most, std::abs(problem.offset)}));
}

double euclideanNorm(std::span<const double> values) {
  Norm norm;
  for (const double value : values) norm.add(value);
  return norm.value();
}

}  // namespace incumbent
