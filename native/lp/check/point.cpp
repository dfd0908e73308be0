#include "lp/check/point.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "lp/check/sums.h"

namespace incumbent {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// An infinite limit is kept out of long double, where x87 processors take hundreds of cycles over it.
double less(double limit, const LongSum& sum) {
  if (std::isinf(limit)) return limit;
  return static_cast<double>(limit - sum.value);
}

class Tally {
 public:
  Tally() = default;
  Tally(double tolerance, bool listAll) : tolerance_(tolerance) {
    if (listAll) check.violations.emplace();
  }

  /// `whole` is the part of the activity that integer variables give, and `rest` the other part.
  void limits(const char* kind, int index, const LongSum& whole, const Sum& rest, double lower,
              double upper) {
    if (!std::isfinite(static_cast<double>(whole.size) + rest.size)) return add({kind, index, kInfinity}, 1);
    if (whole.size == 0 && lower <= rest.value && rest.value <= upper) return;
    // The integers' terms earn no allowance for rounding, or a big M would buy itself a leak.
    const double low = less(lower, whole), high = less(upper, whole);
    if (rest.value < low) add({kind, index, low - rest.value}, allowance(low, rest.size));
    if (rest.value > high) add({kind, index, rest.value - high}, allowance(high, rest.size));
  }

  void add(const Violation& violation, double allowed) {
    squares += static_cast<long double>(violation.amount) * violation.amount;
    check.maxViolation = std::max(check.maxViolation, violation.amount);
    const double excess = std::isinf(violation.amount) ? kInfinity : violation.amount / allowed;
    if (excess > 1 && check.violations) check.violations->push_back(violation);
    if (excess <= worstExcess_) return;
    worstExcess_ = excess;
    check.worst = violation;
  }

  /// Goes on with what a later stretch has found.
  void append(const Tally& later) {
    squares += later.squares;
    objective += later.objective;
    check.maxViolation = std::max(check.maxViolation, later.check.maxViolation);
    if (auto& all = check.violations)
      all->insert(all->end(), later.check.violations->begin(), later.check.violations->end());
    if (later.worstExcess_ <= worstExcess_) return;
    worstExcess_ = later.worstExcess_;
    check.worst = later.check.worst;
  }

  PointCheck check;
  long double squares = 0, objective = 0;

 private:
  double allowance(double limit, double size) const {
    return tolerance_ * std::max(1.0, std::abs(limit)) + 1e-12 * size;
  }

  double tolerance_ = 0, worstExcess_ = 1;
};

Tally checkColumns(const LinearProblem& problem, std::span<double> x, double tolerance, Stretch columns,
                   Tally tally) {
  long double objective = 0;
  for (int j = columns.begin; j < columns.end; ++j) {
    if (!std::isfinite(x[j])) {
      tally.add({"value", j, kInfinity}, 1);
      objective = std::numeric_limits<double>::quiet_NaN();
      continue;
    }
    if (problem.isInteger(j)) {
      const double nearest = std::round(x[j]) + 0.0;  // Adding zero turns -0 into 0.
      if (std::abs(x[j] - nearest) <= tolerance) x[j] = nearest;
      if (x[j] != nearest) tally.add({"integer", j, std::abs(x[j] - nearest)}, tolerance);
    }
    LongSum whole;
    Sum rest;
    problem.isInteger(j) ? whole.add(x[j]) : rest.add(x[j]);
    tally.limits("bound", j, whole, rest, problem.lower[j], problem.upper[j]);
    objective += static_cast<long double>(problem.objective[j]) * x[j];
  }
  tally.objective = objective;
  return tally;
}

Tally checkRows(const LinearProblem& problem, std::span<const double> x, Stretch rows, Tally tally) {
  const CsrView& matrix = problem.matrix;
  for (int i = rows.begin; i < rows.end; ++i) {
    LongSum whole;
    Sum rest;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int j = matrix.index[k];
      if (problem.isInteger(j)) {
        whole.add(matrix.value[k] * x[j]);
      } else {
        rest.add(matrix.value[k] * x[j]);
      }
    }
    tally.limits("row", i, whole, rest, problem.rowLower[i], problem.rowUpper[i]);
  }
  return tally;
}

}  // namespace

PointCheck checkPoint(const LinearProblem& problem, std::span<double> x, double tolerance, bool listAll,
                      const Spread& spread) {
  const Tally blank(tolerance, listAll);
  Tally tally = blank;
  const auto ofColumns = [&](Stretch columns) { return checkColumns(problem, x, tolerance, columns, blank); };
  for (const Tally& part : mapStretches(spread, stretchesOf(problem.columns(), 0), ofColumns))
    tally.append(part);
  const auto ofRows = [&](Stretch rows) { return checkRows(problem, x, rows, blank); };
  for (const Tally& part :
       mapStretches(spread, stretchesOf(problem.rows(), problem.matrix.value.size()), ofRows))
    tally.append(part);

  tally.check.objective = static_cast<double>(problem.offset + tally.objective);
  tally.check.relativeResidual =
      static_cast<double>(std::sqrt(tally.squares)) / (1 + limitNorm(problem.rowLower, problem.rowUpper));
  return std::move(tally.check);
}

}  // namespace incumbent
