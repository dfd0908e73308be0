#pragma once

#include <vector>

#include "lp/problem.h"

namespace incumbent {

/// How a scaled problem relates to the original one.
struct Scaling {
  /// A scaled x is the original times its column's factor; a scaled y, the minimization's times its row's.
  std::vector<double> columnFactor, rowFactor;
  /// A scaled objective times this is the minimization's. So is a scaled residual, times its factor too.
  double unit = 1;
  double limitNorm = 0, costNorm = 0;  ///< Scaled.
};

/// What each row and each column of the matrix is multiplied by.
struct Multipliers {
  std::vector<double> rows, columns;
};

/// Those of a minimization. Bounds that are all alike may be cut to one.
struct ScaledVectors {
  std::vector<double> cost, lower, upper, rowLower, rowUpper;
  Scaling scaling;
};

/// Follows the matrix, and then brings limits and costs to norms below one.
ScaledVectors scaleVectors(const LinearProblem& problem, Multipliers multipliers);

/// Writes a point in scaled units, moved into its bounds.
void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals);
/// The reverse. A variable that was on a bound comes back exactly on it.
void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y);
void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual);

}  // namespace incumbent
