// The arithmetic that the checks share. It is written apart from the solvers', so that one mistake cannot
// both make a wrong answer and pass it.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "lp/problem.h"

namespace incumbent {

/// A sum, and the sum of its terms' sizes, against which its rounding error is measured.
template <class Real>
struct SumOf {
  Real value = 0, size = 0;

  void add(Real term) {
    value += term;
    size += std::abs(term);
  }
};
using Sum = SumOf<double>;
using LongSum = SumOf<long double>;

/// The limit that a multiplier leans on in a minimization: the lower for a positive one, else the upper.
inline double leanedOn(double multiplier, double lower, double upper) {
  return multiplier > 0 ? lower : upper;
}

/// Aᵀy, column by column.
inline std::vector<Sum> transposedProduct(const LinearProblem& problem, std::span<const double> y) {
  const CsrView& matrix = problem.matrix;
  std::vector<Sum> sums(problem.columns());
  for (int i = 0; i < problem.rows(); ++i) {
    if (y[i] == 0) continue;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k)
      sums[matrix.index[k]].add(matrix.value[k] * y[i]);
  }
  return sums;
}

}  // namespace incumbent
