// A time in Unix seconds is large, but no less exact for that. Tolerances that grow with the size of a number
// are therefore measured from an origin near the variables' values, wherever the problem shows one.
#pragma once

#include <optional>
#include <vector>

#include "lp/problem.h"
#include "runtime/stop_flag.h"

namespace incumbent {

/// The same problem in the variables x − origin, with the same objective values.
struct Translation {
  /// Whole numbers: the implied bound nearest to zero if that is 10,000 or more in size, otherwise zero.
  std::vector<double> origin;
  std::vector<double> lower, upper;
  /// The gradient at the origin.
  std::vector<double> objective;
  /// Those that hold fractions are widened by their rounding error, where that is 1e-8 or more.
  std::vector<double> rowLower, rowUpper;
  /// How far rounding may have moved each row's limits.
  std::vector<double> rowRounding;
  double offset = 0;

  LinearProblem of(const LinearProblem& problem) const;
};

/// Absent if the origin is zero for every variable.
std::optional<Translation> findOrigin(const LinearProblem& problem, const StopFlag& stop);

}  // namespace incumbent
