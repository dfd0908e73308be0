#include "lp/check/implied_bounds.h"

#include <algorithm>
#include <numeric>

#include "lp/check/sums.h"
#include "lp/propagation.h"
#include "presolve/tuning.h"

namespace incumbent {
namespace {

/// Each limit is relaxed by this share of its row's terms, which rounds the implied bounds outward.
constexpr double kRounding = 1e-12;

bool isProgress(double from, double to) {
  return std::isinf(from) ? std::isfinite(to)
                          : std::abs(to - from) > tuning::kLeastTightening * std::max(1.0, std::abs(from));
}

}  // namespace

ImpliedBounds::ImpliedBounds(const LinearProblem& problem)
    : lower(problem.lower.begin(), problem.lower.end()),
      upper(problem.upper.begin(), problem.upper.end()),
      problem_(problem) {}

bool ImpliedBounds::propagateSide(std::span<const int32_t> index, std::span<const double> value, double sign,
                                  double limit) {
  if (std::isinf(limit)) return false;
  const auto leastAt = [&](size_t k) { return limitFor(sign * value[k], lower[index[k]], upper[index[k]]); };
  RowSlackWithError slack(sign * limit);
  for (size_t k = 0; k < value.size(); ++k) {
    if (value[k] != 0 && !slack.add(sign * value[k] * leastAt(k)) && slack.unbounded > 1) return false;
  }
  bool moved = false;
  for (size_t k = 0; k < value.size(); ++k) {
    const double coefficient = sign * value[k];
    if (coefficient == 0) continue;
    const int j = index[k];
    const double implied = slack.impliedBound(coefficient, leastAt(k), kRounding * slack.magnitude);
    if (!(std::abs(implied) < 1e20) || lower[j] > upper[j]) continue;
    double& bound = coefficient > 0 ? upper[j] : lower[j];
    const double tighter = coefficient > 0 ? std::min(bound, std::max(implied, problem_.lower[j]))
                                           : std::max(bound, std::min(implied, problem_.upper[j]));
    moved |= isProgress(bound, tighter);
    bound = tighter;
  }
  return moved;
}

bool ImpliedBounds::propagateRow(int row) {
  const CsrView& matrix = problem_.matrix;
  const auto index = matrix.index.subspan(matrix.start[row], matrix.length(row));
  const auto value = matrix.value.subspan(matrix.start[row], matrix.length(row));
  const bool byUpper = propagateSide(index, value, 1, problem_.rowUpper[row]);
  return propagateSide(index, value, -1, problem_.rowLower[row]) || byUpper;
}

void ImpliedBounds::propagate(std::optional<double> cutoff, const StopFlag& stop) {
  std::vector<int32_t> columns(cutoff ? problem_.columns() : 0);
  std::iota(columns.begin(), columns.end(), 0);
  const int rows = problem_.rows();
  const size_t passes = std::clamp(tuning::kImpliedBoundsWork / (problem_.matrix.value.size() + 1),
                                   tuning::kFewestPasses, tuning::kMostPasses);
  bool moved = true;
  for (size_t pass = 0; pass < passes && moved; ++pass) {
    stop.throwIfRequested();
    moved = cutoff && propagateSide(columns, problem_.objective, problem_.sign, *cutoff - problem_.offset);
    // The direction alternates, so that a chain is followed to its end whichever way it was written.
    for (int i = 0; i < rows; ++i) moved |= propagateRow(pass % 2 == 0 ? i : rows - 1 - i);
  }
}

}  // namespace incumbent
