#pragma once

#include <optional>
#include <vector>

#include "lp/problem.h"
#include "runtime/thread_pool.h"

namespace incumbent {

struct Violation {
  const char* kind;  ///< "row", "bound", "integer" or "value" (which is not finite).
  int index;
  double amount;
};

struct PointCheck {
  double objective = 0;
  double maxViolation = 0;
  /// The norm of all violations, over one plus the norm of the row limits.
  double relativeResidual = 0;
  /// The violation that is furthest past its allowance; none for a feasible point.
  std::optional<Violation> worst;
  /// If asked for, all that are past their allowance: those of variables, then those of rows.
  std::optional<std::vector<Violation>> violations;
};

/// Turns -0 into 0, rounds the integer variables of `x` that are within `tolerance` of a whole number, and
/// moves their terms into the limits. A row or bound then holds if it is missed by no more than either of
///   tolerance · max(1, |limit|) + 1e-12 · Σ|term|
///   1000 · tolerance · max(1, Σ|coefficient|) + 1e-14 · Σ|term|,
/// both as it is written and with the variables measured from `origin`, which is empty if there is none.
PointCheck checkPoint(const LinearProblem& problem, std::span<const double> origin, std::span<double> x,
                      double tolerance, bool listAll = false, const ParallelFor& parallel = {});

}  // namespace incumbent
