#pragma once

#include "lp/csr.h"

namespace incumbent::interior {

using Values = std::vector<double>;

/// A minimization without its fixed variables and free rows, scaled by powers of two, which changes no digit.
/// Its lines are the columns and then the rows. A point has x for the columns, and the negated dual for the
/// rows.
struct ScaledQp {
  ScaledQp(const LinearProblem& problem, const StopFlag& stop);

  int lines() const { return static_cast<int>(lower.size()); }
  bool isEquality(int line) const { return lower[line] == upper[line]; }
  /// With the whole symmetric matrix, which gives Qx − Aᵀy and Ax for a point.
  void multiply(const Values& point, Values& product) const;
  /// A point, or a direction, in the problem's own terms.
  void restore(const Values& point, bool isDirection, std::span<double> x, std::span<double> duals) const;

  const LinearProblem original;
  int columns = 0;
  /// The lower triangle of [Q Aᵀ; A 0].
  Csr matrix;
  Values cost, lower, upper;
  /// For each line: what its entries were multiplied by, and its column or row in the problem.
  Values factor;
  std::vector<int> source;
  /// The problem's objective, as a minimization, is `offset` plus `costUnit` times this one's.
  double offset = 0, costUnit = 1;

 private:
  void takeLines(const StopFlag& stop);
  void equilibrate(const StopFlag& stop);
};

}  // namespace incumbent::interior
