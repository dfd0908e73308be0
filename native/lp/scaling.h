#pragma once

#include <vector>

#include "lp/csr.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// What each row and each column of the matrix is multiplied by.
struct Multipliers {
  std::vector<double> rows, columns;
};

/// How a scaled problem relates to the original one.
struct Scaling {
  Multipliers multipliers;
  /// A scaled x is the original times its column's factor; a scaled y, the minimization's times its row's.
  std::vector<double> columnFactor, rowFactor;
  /// A scaled objective times this is the minimization's. So is a scaled residual, times its factor too.
  double unit = 1;
  double limitScale = 1, costScale = 1;
  double limitNorm = 0, costNorm = 0;  ///< Scaled.
};

/// Those of a minimization. Bounds that are all alike may be cut to one.
struct ScaledVectors {
  std::vector<double> cost, lower, upper, rowLower, rowUpper;
};

/// Follows the matrix, and then brings limits and costs to norms below one.
Scaling scalingOf(const LinearProblem& problem, Multipliers multipliers);
/// Also for a problem that has only its matrix in common with the scaling's. Updates the scaling's norms.
ScaledVectors scaleVectors(const LinearProblem& problem, Scaling& scaling);

/// The scaled entries of the columns `kept`, which are listed in order.
Csr scaledColumns(const CsrView& matrix, const Multipliers& multipliers, std::span<const int32_t> kept,
                  const ParallelFor& parallel);

/// Writes a point in scaled units, moved into its bounds.
void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals);
/// The reverse. A variable that was on a bound comes back exactly on it.
void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y, const ParallelFor& parallel);
void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual);

}  // namespace incumbent
