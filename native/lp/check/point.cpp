#include "lp/check/point.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "lp/check/tangent.h"

namespace incumbent {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Point {
  const LinearProblem& problem;
  std::span<const double> origin;
  std::span<double> x;
};

class PointTotals {
 public:
  PointTotals() = default;
  PointTotals(double tolerance, bool listAll) : tolerance_(tolerance) {
    if (listAll) check.violations.emplace();
  }

  /// `terms(visit)` calls `visit(coefficient, column)` for each term of the row or bound.
  template <class Terms>
  void limits(const char* kind, int index, const Point& point, const Terms& terms, double lower,
              double upper) {
    CompensatedSum whole;
    Sum rest;
    terms([&](double value, int j) {
      point.problem.isInteger(j) ? whole.add(value * point.x[j]) : rest.add(value * point.x[j]);
    });
    if (!std::isfinite(whole.size() + rest.size)) return add({kind, index, kInfinity}, 1);
    if (whole.size() == 0 && lower <= rest.value && rest.value <= upper) return;
    // The integers' terms get no allowance for rounding, or a big M would widen its own row's tolerance.
    const double low = whole.subtractedFrom(lower), high = whole.subtractedFrom(upper);
    if (rest.value < low) add({kind, index, low - rest.value}, allowance(point, terms, low, rest.size));
    if (rest.value > high) add({kind, index, rest.value - high}, allowance(point, terms, high, rest.size));
  }

  void add(const Violation& violation, double allowed) {
    residual.add(violation.amount);
    check.maxViolation = std::max(check.maxViolation, violation.amount);
    const double excess = std::isinf(violation.amount) ? kInfinity : violation.amount / allowed;
    if (excess > 1 && check.violations) check.violations->push_back(violation);
    if (excess <= worstExcess_) return;
    worstExcess_ = excess;
    check.worst = violation;
  }

  /// Goes on with what a later chunk has found.
  void append(const PointTotals& later) {
    residual.add(later.residual);
    limitSizes.add(later.limitSizes);
    objective.add(later.objective);
    check.maxViolation = std::max(check.maxViolation, later.check.maxViolation);
    if (auto& all = check.violations)
      all->insert(all->end(), later.check.violations->begin(), later.check.violations->end());
    if (later.worstExcess_ <= worstExcess_) return;
    worstExcess_ = later.worstExcess_;
    check.worst = later.check.worst;
  }

  PointCheck check;
  Norm residual, limitSizes;
  CompensatedSum objective;

 private:
  template <class Terms>
  double allowance(const Point& point, const Terms& terms, double limit, double size) const {
    Sum atOrigin, fromOrigin;
    double weight = 0;
    terms([&](double value, int j) {
      if (point.problem.isInteger(j)) return;
      weight += std::abs(value);
      if (point.origin.empty()) return;
      atOrigin.add(value * point.origin[j]);
      fromOrigin.add(value * (point.x[j] - point.origin[j]));
    });
    const auto allowed = [&](double ofLimit, double ofTerms) {
      return std::min(tolerance_ * std::max(1.0, std::abs(ofLimit)) + 1e-12 * ofTerms,
                      1000 * tolerance_ * std::max(1.0, weight) + 1e-14 * ofTerms);
    };
    if (atOrigin.size == 0) return allowed(limit, size);
    // Doubles are further apart out there.
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * atOrigin.size;
    return std::min(allowed(limit, size), allowed(limit - atOrigin.value, fromOrigin.size) + rounding);
  }

  double tolerance_ = 0, worstExcess_ = 1;
};

PointTotals checkColumns(const Point& point, double tolerance, Chunk columns, PointTotals totals) {
  const LinearProblem& problem = point.problem;
  const std::span<double> x = point.x;
  CompensatedSum objective;
  for (int j = columns.begin; j < columns.end; ++j) {
    if (!std::isfinite(x[j])) {
      totals.add({"value", j, kInfinity}, 1);
      objective.add(std::numeric_limits<double>::quiet_NaN());
      continue;
    }
    if (problem.isInteger(j)) {
      const double nearest = std::round(x[j]);
      if (std::abs(x[j] - nearest) <= tolerance) x[j] = nearest;
      if (x[j] != nearest) totals.add({"integer", j, std::abs(x[j] - nearest)}, tolerance);
    }
    // Some solvers give -0, which JSON does not keep, so a result would depend on which one came first.
    x[j] += 0.0;
    const auto terms = [j](const auto& visit) { visit(1.0, j); };
    totals.limits("bound", j, point, terms, problem.lower[j], problem.upper[j]);
    objective.addProduct(problem.objective[j], x[j]);
  }
  totals.objective = objective;
  return totals;
}

PointTotals checkRows(const Point& point, Chunk rows, PointTotals totals) {
  const LinearProblem& problem = point.problem;
  const CsrView& matrix = problem.matrix;
  for (int i = rows.begin; i < rows.end; ++i) {
    const auto terms = [&](const auto& visit) {
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) visit(matrix.value[k], matrix.index[k]);
    };
    totals.limits("row", i, point, terms, problem.rowLower[i], problem.rowUpper[i]);
  }
  const auto part = [&](std::span<const double> all) {
    return all.subspan(rows.begin, rows.end - rows.begin);
  };
  totals.limitSizes.add(limitNorm(part(problem.rowLower), part(problem.rowUpper)));
  return totals;
}

}  // namespace

PointCheck checkPoint(const LinearProblem& problem, std::span<const double> origin, std::span<double> x,
                      double tolerance, bool listAll, const ParallelFor& parallel) {
  const Point point{problem, origin, x};
  const PointTotals blank(tolerance, listAll);
  PointTotals totals = blank;
  const auto ofColumns = [&](Chunk columns) { return checkColumns(point, tolerance, columns, blank); };
  for (const PointTotals& part : mapChunks(parallel, chunksOf(problem.columns(), 0), ofColumns))
    totals.append(part);
  for (size_t k = 0; k < problem.switches.size(); k += 2) {
    const int side = problem.switches[k], slack = problem.switches[k + 1];
    if ((x[side / 2] > 0.5) != side % 2 && x[slack] > 0)
      totals.add({"bound", slack, x[slack]}, tolerance / 4);
  }
  const auto ofRows = [&](Chunk rows) { return checkRows(point, rows, blank); };
  for (const PointTotals& part :
       mapChunks(parallel, chunksOf(problem.rows(), problem.matrix.value.size()), ofRows))
    totals.append(part);

  if (problem.isQuadratic()) totals.objective.add(quadraticTerm(problem, x, parallel));
  totals.check.objective = totals.objective.plus(problem.offset);
  totals.check.relativeResidual = totals.residual.value() / (1 + totals.limitSizes.value());
  return std::move(totals.check);
}

}  // namespace incumbent
