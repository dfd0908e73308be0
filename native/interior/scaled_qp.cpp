#include "interior/scaled_qp.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "interior/tuning.h"

namespace incumbent::interior {
namespace {

double nearestPowerOfTwo(double value) { return std::ldexp(1, std::ilogb(value * std::numbers::sqrt2)); }

}  // namespace

ScaledQp::ScaledQp(const LinearProblem& problem, const StopFlag& stop) : original(problem) {
  takeLines(stop);
  equilibrate(stop);
}

void ScaledQp::takeLines(const StopFlag& stop) {
  const LinearProblem& problem = original;
  std::vector<int> lineOf(problem.columns(), -1);
  offset = problem.sign * problem.offset;
  for (int j = 0; j < problem.columns(); ++j) {
    if (problem.lower[j] >= problem.upper[j]) {
      offset += problem.sign * problem.objective[j] * problem.lower[j];
      continue;
    }
    lineOf[j] = columns++;
    source.push_back(j), cost.push_back(problem.sign * problem.objective[j]);
    lower.push_back(problem.lower[j]), upper.push_back(problem.upper[j]);
  }
  matrix.start = {0};
  const size_t entries = problem.quadratic.value.size() + problem.matrix.value.size();
  if (entries > INT32_MAX) throw std::bad_alloc();
  matrix.index.reserve(entries), matrix.value.reserve(entries);
  const auto add = [&](int line, double value) {
    if (value != 0) matrix.index.push_back(line), matrix.value.push_back(value);
  };
  const CsrView &quadratic = problem.quadratic, &rows = problem.matrix;
  for (int i = 0; i < problem.columns(); ++i) {
    for (int k = 0; problem.isQuadratic() && k < quadratic.length(i); ++k) {
      const int j = quadratic.index[quadratic.start[i] + k];
      const double value = problem.sign * quadratic.value[quadratic.start[i] + k];
      if (lineOf[i] >= 0) {
        lineOf[j] >= 0 ? add(lineOf[j], value) : void(cost[lineOf[i]] += value * problem.lower[j]);
      } else {
        (lineOf[j] >= 0 ? cost[lineOf[j]] : offset) += value * problem.lower[i] *
                                                       (lineOf[j] >= 0 ? 1
                                                        : i == j       ? problem.lower[j] / 2
                                                                       : problem.lower[j]);
      }
    }
    if (lineOf[i] >= 0) matrix.start.push_back(static_cast<int>(matrix.index.size()));
  }
  stop.throwIfRequested();
  for (int i = 0; i < problem.rows(); ++i) {
    if (problem.rowUpper[i] - problem.rowLower[i] == HUGE_VAL && problem.rowUpper[i] == -problem.rowLower[i])
      continue;
    double fixed = 0;
    for (int k = rows.start[i]; k < rows.start[i + 1]; ++k) {
      const int j = rows.index[k];
      lineOf[j] >= 0 ? add(lineOf[j], rows.value[k]) : void(fixed += rows.value[k] * problem.lower[j]);
    }
    // An empty row that holds would leave no interior.
    const double miss = std::max(problem.rowLower[i] - fixed, fixed - problem.rowUpper[i]);
    if (std::ssize(matrix.index) == matrix.start.back() && miss <= 1e-9 * (1 + std::abs(fixed))) continue;
    matrix.start.push_back(static_cast<int>(matrix.index.size()));
    source.push_back(i);
    lower.push_back(problem.rowLower[i] - fixed);
    upper.push_back(std::max(problem.rowLower[i], problem.rowUpper[i]) - fixed);
  }
}

/// Ruiz's method on the whole matrix, with the objective kept at a usual size of one.
void ScaledQp::equilibrate(const StopFlag& stop) {
  factor.assign(lines(), 1);
  Values largest(lines()), curvature(columns);
  const auto measure = [&](int first, int last, Values& into) {
    std::ranges::fill(into, 0);
    for (int i = first; i < last; ++i) {
      double own = 0;
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
        const int j = matrix.index[k];
        const double size = std::abs(matrix.value[k]) * factor[i] * factor[j];
        own = std::max(own, size), into[j] = std::max(into[j], size);
      }
      into[i] = std::max(into[i], own);
    }
  };
  const auto meanOfNonzeros = [&](const auto& sizeOf) {
    double sum = 0, count = 0;
    for (int j = 0; j < columns; ++j) sum += sizeOf(j), count += sizeOf(j) > 0;
    return sum / std::max(1.0, count);
  };
  for (int pass = 0; pass < tuning::kInteriorScalingPasses; ++pass) {
    stop.throwIfRequested();
    measure(0, columns, curvature);
    measure(columns, lines(), largest);
    const double size = std::max(meanOfNonzeros([&](int j) { return curvature[j]; }),
                                 meanOfNonzeros([&](int j) { return std::abs(cost[j]) * factor[j]; }));
    if (size > 0) costUnit = nearestPowerOfTwo(size);
    bool hasChanged = false;
    for (int i = 0; i < lines(); ++i) {
      const double most = std::max(largest[i], i < columns ? curvature[i] / costUnit : 0);
      if (most == 0 || (most > 0.4 && most < 2.5)) continue;
      factor[i] = std::clamp(factor[i] / nearestPowerOfTwo(std::sqrt(most)), 0x1p-60, 0x1p60);
      hasChanged = true;
    }
    if (!hasChanged) break;
  }
  for (int i = 0; i < lines(); ++i) {
    const double own = i < columns ? factor[i] / costUnit : factor[i],
                 ofLimits = i < columns ? 1 / factor[i] : factor[i];
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k)
      matrix.value[k] *= own * factor[matrix.index[k]];
    if (i < columns) cost[i] *= own;
    lower[i] *= ofLimits, upper[i] *= ofLimits;
  }
}

void ScaledQp::multiply(const Values& point, Values& product) const {
  product.resize(lines());
  for (int i = 0; i < lines(); ++i) {
    const double own = point[i];
    double sum = 0;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int j = matrix.index[k];
      sum += matrix.value[k] * point[j];
      product[j] += matrix.value[k] * own;
    }
    product[i] = sum;  // This drops the second count of the diagonal.
  }
}

void ScaledQp::restore(const Values& point, bool isDirection, std::span<double> x,
                       std::span<double> duals) const {
  for (int j = 0; j < original.columns(); ++j) x[j] = isDirection ? 0 : original.lower[j];
  std::ranges::fill(duals, 0);
  for (int i = 0; i < lines(); ++i) {
    (i < columns ? x : duals)[source[i]] =
        point[i] * factor[i] * (i < columns ? 1 : -original.sign * costUnit) + 0.0;
  }
}

}  // namespace incumbent::interior
