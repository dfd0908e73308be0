#pragma once

#include "factor/ldl.h"
#include "interior/scaled_qp.h"

namespace incumbent::interior {

/// A number for the columns' equations, and one for the rows'.
struct ByBlock {
  double columns, rows;
};

/// The Newton system [Q Aᵀ; A 0] + diag(d). Its factors are those of a regularized matrix, which is
/// quasi-definite, and they precondition a minimal-residual iteration on the true one.
class Kkt {
 public:
  Kkt(const ScaledQp& qp, factor::Structure structure, const StopFlag& stop);

  const factor::Cost& cost() const { return ldl_.cost(); }
  /// Raises the regularization until the pivots have their signs.
  void factorize(const ParallelFor& parallel);
  /// The tolerances are for the norms of the residual's blocks. It may not reach them.
  void solve(const Values& rightSide, ByBlock tolerance, int mostSteps, Values& solution);
  /// Sets the next regularization by the error that this one adds to a solution, beside its tolerance.
  void balance(const Values& solution, ByBlock tolerance);
  ByBlock normsOf(const Values& values) const;

  Values diagonal;
  ByBlock regularization;

 private:
  const ScaledQp& qp_;
  const StopFlag& stop_;
  factor::Ldl ldl_;
  /// The least product of the two regularizations that has not been seen to fail.
  double leastProduct_;
  Values shift_, weights_, residual_;
  std::vector<Values> directions_, images_;
};

}  // namespace incumbent::interior
