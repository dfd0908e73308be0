#pragma once

#include "factor/structure.h"
#include "runtime/thread_pool.h"

namespace incumbent::factor {

/// A left-looking supernodal LDLᵀ without pivoting, which a quasi-definite matrix allows in any order
/// (Vanderbei, 1995). No result depends on the threads.
class Ldl {
 public:
  explicit Ldl(Structure structure);

  const Cost& cost() const { return structure_.cost; }

  /// Factorizes the matrix with these entries, and with `shift` added to its diagonal. The first `positives`
  /// rows must have positive pivots and the rest negative ones. Returns how many do not: each is replaced by
  /// one so large that its part of a solution is zero.
  int factorize(std::span<const double> entries, std::span<const double> shift, int positives,
                const ParallelFor& parallel, const StopFlag& stop);
  void solve(std::span<double> x);
  /// After a pivot has failed, the direction along which the matrix has the curvature of the first that did.
  std::vector<double> directionOfFailure();

 private:
  friend struct PanelTask;
  friend struct SolveTask;

  void factorizePanel(int at, std::vector<int>& position, const ParallelFor& parallel);

  const Structure structure_;
  int positives_ = 0;
  std::vector<double> values_, pivots_, permuted_, gathered_;
};

}  // namespace incumbent::factor
