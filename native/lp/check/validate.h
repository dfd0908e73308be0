#pragma once

#include "lp/problem.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent {

struct Validation {
  /// A row or variable whose limits no value can meet, or -1.
  int crossedRow = -1, crossedColumn = -1;
  /// Whether some limit is finite, yet of a size that means infinite.
  bool hugeLimits = false;
};

/// Throws InputError, with its path, for the first value that is not allowed. The caller has checked that
/// the arrays' lengths agree. Nothing else in lp/ may be given a problem that has not passed.
Validation validate(const LinearProblem& problem, const StopFlag& stop, const ParallelFor& parallel = {});

}  // namespace incumbent
