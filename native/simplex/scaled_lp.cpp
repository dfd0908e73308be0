#include "simplex/scaled_lp.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "simplex/tuning.h"

namespace incumbent::simplex {
namespace {

double nearestPowerOfTwo(double value, int mostBits = 1000) {
  return std::ldexp(1, std::clamp(std::ilogb(value * std::numbers::sqrt2), -mostBits, mostBits));
}

/// Sets each line's factor so that its entries, times the others' factors, centre on one or end at it.
void scaleLines(const Csr& lines, const std::vector<double>& others, std::vector<double>& factors,
                bool centres) {
  for (int line = 0; line < lines.rows(); ++line) {
    double least = HUGE_VAL, most = 0;
    for (int k = lines.start[line]; k < lines.start[line + 1]; ++k) {
      const double size = std::abs(lines.value[k]) * others[lines.index[k]];
      least = std::min(least, size);
      most = std::max(most, size);
    }
    if (most == 0) continue;
    const double middle = centres ? std::sqrt(std::max(least, 1e-6 * most)) * std::sqrt(most) : most;
    factors[line] = nearestPowerOfTwo(1 / middle, tuning::kMostScalingBits);
  }
}

Csr withoutZeros(const CsrView& matrix) {
  Csr kept{{0}, {}, {}};
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      if (matrix.value[k] == 0) continue;
      kept.index.push_back(matrix.index[k]);
      kept.value.push_back(matrix.value[k]);
    }
    kept.start.push_back(static_cast<int>(kept.index.size()));
  }
  return kept;
}

Csr bothTriangles(const CsrView& lower, const StopFlag& stop) {
  if (lower.value.size() > INT32_MAX / 2) throw std::bad_alloc();
  const Csr upper = transpose(lower, lower.rows(), stop);
  Csr whole{{0}, {}, {}};
  for (int i = 0; i < lower.rows(); ++i) {
    for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
      if (lower.index[k] != i) whole.index.push_back(lower.index[k]), whole.value.push_back(lower.value[k]);
    }
    for (int k = upper.start[i]; k < upper.start[i + 1]; ++k)
      whole.index.push_back(upper.index[k]), whole.value.push_back(upper.value[k]);
    whole.start.push_back(static_cast<int>(whole.index.size()));
  }
  return whole;
}

}  // namespace

ScaledLp::ScaledLp(const LinearProblem& problem, const StopFlag& stop, const ScaledLp* like)
    : rowCount(problem.rows()),
      columnCount(problem.columns()),
      rows(withoutZeros(problem.matrix)),
      columns(transpose(rows.view(), columnCount, stop)),
      unit(columnCount, 1) {
  std::vector<double> rowFactor(rowCount, 1);
  if (like) std::copy_n(like->unit.begin(), columnCount, unit.begin());
  for (int pass = 0; !like && pass < tuning::kSimplexScalingPasses; ++pass) {
    scaleLines(rows, unit, rowFactor, true);
    scaleLines(columns, rowFactor, unit, true);
  }
  scaleLines(rows, unit, rowFactor, false);
  const auto apply = [](Csr& lines, const std::vector<double>& own, const std::vector<double>& others) {
    for (int line = 0; line < lines.rows(); ++line) {
      for (int k = lines.start[line]; k < lines.start[line + 1]; ++k)
        lines.value[k] *= own[line] * others[lines.index[k]];
    }
  };
  apply(rows, rowFactor, unit);
  apply(columns, unit, rowFactor);

  if (problem.isQuadratic()) {
    hessian = bothTriangles(problem.quadratic, stop);
    apply(hessian, unit, unit);
    for (int j = 0; j < columnCount; ++j) {
      double& own = curvature.emplace_back();
      for (int k = hessian.start[j]; k < hessian.start[j + 1]; ++k)
        own += hessian.index[k] == j ? std::abs(hessian.value[k]) : 0;
    }
  }

  double logSum = 0, largest = 0;
  int costs = 0;
  for (int j = 0; j < columnCount; ++j) {
    cost.push_back(problem.sign * problem.objective[j] * unit[j]);
    lower.push_back(problem.lower[j] / unit[j]);
    upper.push_back(std::max(problem.lower[j], problem.upper[j]) / unit[j]);
    const double slope =
        std::abs(cost[j]) + (isQuadratic() ? curvature[j] * std::min(1.0, upper[j] - lower[j]) : 0);
    if (slope == 0) continue;
    logSum += std::ilogb(slope), ++costs;
    largest = std::max(largest, slope);
  }
  if (costs > 0) costUnit = nearestPowerOfTwo(std::max(std::exp2(logSum / costs), 1e-6 * largest));
  for (double& entry : hessian.value) entry *= problem.sign / costUnit;
  for (double& entry : curvature) entry /= costUnit;
  for (double& each : cost) {
    each /= costUnit;
    if (each != 0) leastCost = std::min(leastCost, std::abs(each));
  }
  for (int i = 0; i < rowCount; ++i) {
    unit.push_back(1 / rowFactor[i]);
    cost.push_back(0);
    lower.push_back(-std::max(problem.rowLower[i], problem.rowUpper[i]) * rowFactor[i]);
    upper.push_back(-problem.rowLower[i] * rowFactor[i]);
  }
}

}  // namespace incumbent::simplex
