#pragma once

#include <functional>
#include <optional>

#include "factor/ordering.h"
#include "lp/convexity/search.h"

namespace incumbent::convexity {

/// Those of a direction along which the objective curves the wrong way, with the furthest moving first. There
/// are none if it is convex, or is so but for the rounding of Q to six digits, or to as few as its entries
/// show.
using Variables = std::vector<int>;

/// Q is taken as a matrix of correlations, so that the variables' units do not matter, with rounding allowed
/// for on its diagonal. The objective passes if that is positive definite.
class Test {
 public:
  using MakeSearch =
      std::function<std::unique_ptr<Search>(const CsrView& lower, const std::vector<double>& diagonal)>;

  Test(const LinearProblem& problem, ParallelFor parallel, const StopFlag& stop);

  /// Decides if that takes no more than a cheap Cholesky factorization.
  std::optional<Variables> tryCheaply();
  /// Conjugate gradients decide if they converge, and then a factorization if it is affordable. Where neither
  /// does, a very slight negative curvature can be missed. `speed` is how much faster the search is than a
  /// CPU's.
  Variables finish(const MakeSearch& makeSearch, double speed);
  /// Whatever it costs.
  Variables byFactorization() { return factorizeWithin({HUGE_VAL, HUGE_VAL}).value(); }

 private:
  template <class Visit>
  void forProducts(const Visit& visit) const;
  std::optional<Variables> factorizeWithin(factor::Cost most) const;

  const CsrView lower_;
  const ParallelFor parallel_;
  const StopFlag& stop_;
  /// The values are zero on the diagonal, and `sizes_` sums their sizes for each variable.
  std::vector<double> diagonal_, values_, sizes_;
  /// Two variables whose correlation is past one, if there are any.
  Variables pair_;
  /// The multiplications of a factorization that fills each row from its first entry.
  double envelopeWork_ = 0;
};

}  // namespace incumbent::convexity
