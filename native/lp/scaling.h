#pragma once

#include <vector>

#include "lp/csr.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// How a scaled problem relates to the original one.
struct Scaling {
  /// A scaled x is the original times its column's factor; a scaled y, the minimization's times its row's.
  std::vector<double> columnFactor, rowFactor;
  /// A scaled objective times this is the minimization's. So is a scaled residual, times its factor too.
  double unit = 1;
  double costFloor = 1;  ///< Of the original costs.
};

/// A minimization whose matrix has a spectral norm of at most one.
struct ScaledProblem {
  Csr matrix, transposed;
  std::vector<double> cost, lower, upper, rowLower, rowUpper;
  Scaling scaling;
};

/// Geometric-mean passes, Ruiz passes and one Pock–Chambolle pass; then limits and costs are brought to
/// norms below one.
ScaledProblem scale(const LinearProblem& problem, ThreadPool& pool, int threads, const StopFlag& stop);

/// Writes a point in scaled units, moved into its bounds.
void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals);
/// The reverse. A variable that was on a bound comes back exactly on it.
void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y);
void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual);

}  // namespace incumbent
