#pragma once

#include <optional>

#include "lp/problem.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// The dual solution, under one rule for which bounds may carry a reduced cost. What no bound carries is
/// the residual.
struct DualMeasures {
  double objective = 0;         ///< In the user's sense, constant included.
  double relativeResidual = 0;  ///< The residual's norm, over one plus that of c or of Qx.
  double worstColumn = 0;       ///< The largest residual, relative to the size of its column's terms.
};

struct DualCheck {
  DualMeasures
      activeBounds;  ///< Only a bound that the point is on; this suits first-order and simplex methods.
  DualMeasures finiteBounds;  ///< Any finite bound; this suits interior points.
  /// The dual objective, if it is a valid bound: the duals are feasible, to the standard that rays.h sets.
  std::optional<double> bound;
  /// The same, with a reduced cost that is within that standard taken for zero on a finite bound too, as if
  /// the bound were not there. A far bound would magnify it until the dual objective said nothing. It is no
  /// bound.
  std::optional<double> relaxedBound;
};

/// `duals` are in the user's sense. One that belongs to an infinite limit is set to zero first. A quadratic
/// objective's costs are its gradient at `x`.
DualCheck checkDuals(const LinearProblem& problem, std::span<const double> x, std::span<double> duals,
                     std::span<double> reducedCosts, const ParallelFor& parallel = {});

}  // namespace incumbent
