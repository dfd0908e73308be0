// A convex objective lies above each of its tangent planes. So duals are checked as those of the LP whose
// objective is the tangent at their point.
#pragma once

#include <vector>

#include "lp/check/sums.h"

namespace incumbent {

/// ½xᵀQx.
CompensatedSum quadraticTerm(const LinearProblem& problem, std::span<const double> x,
                             const ParallelFor& parallel = {});
/// Qx.
ZeroedArray<Sum> symmetricProduct(const LinearProblem& problem, std::span<const double> x,
                                  const ParallelFor& parallel = {});

struct Tangent {
  Tangent(const LinearProblem& problem, std::span<const double> x, const ParallelFor& parallel);

  /// c + Qx.
  ZeroedArray<Sum> gradient;
  /// What the plane adds to the problem's constant, as that of a minimization.
  CompensatedSum constant;
  /// For each variable that is in no product with another, its entry of Q as that of a minimization; else
  /// zero.
  ZeroedArray<double> separable;
  /// That of Qx.
  double productNorm = 0;
};

}  // namespace incumbent
