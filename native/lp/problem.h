#pragma once

#include <cstdint>
#include <span>

namespace incumbent {

/// A sparse matrix by rows, whose memory belongs to someone else.
struct CsrView {
  std::span<const int32_t> start, index;
  std::span<const double> value;

  int rows() const { return static_cast<int>(start.size()) - 1; }
  int length(int row) const { return start[row + 1] - start[row]; }

  /// Null if there is none. In a lower triangle it is usually the last of its row.
  const double* diagonalEntry(int row) const {
    for (int k = start[row + 1] - 1; k >= start[row]; --k) {
      if (index[k] == row) return &value[k];
    }
    return nullptr;
  }
};

/// A view of the caller's problem: optimize ½xᵀQx + cᵀx + offset with rowLower ≤ Ax ≤ rowUpper and
/// lower ≤ x ≤ upper.
struct LinearProblem {
  double sign = 1;  ///< -1 to maximize: sign · c is always minimized.
  double offset = 0;
  CsrView matrix;
  std::span<const double> objective, rowLower, rowUpper, lower, upper;
  std::span<const uint8_t> integer;  ///< Empty if all variables are continuous.
  /// Pairs of a binary's side, 2j for one and 2j + 1 for zero, and a slack column that this value holds at
  /// zero. Only branch and cut and the check of a point heed them.
  std::span<const int32_t> switches{};
  /// The lower triangle of Q. It has no rows if the objective is linear.
  CsrView quadratic{};

  int rows() const { return static_cast<int>(rowLower.size()); }
  int columns() const { return static_cast<int>(objective.size()); }
  bool isQuadratic() const { return !quadratic.value.empty(); }
  bool isInteger(int column) const { return !integer.empty() && integer[column]; }
};

/// The Euclidean norm of all finite row limits, with an equality counted once.
double limitNorm(std::span<const double> rowLower, std::span<const double> rowUpper);
/// The least scale against which a column's dual residual is measured: the smallest nonzero cost, at most 1,
/// so that no cost can pass for a residual; unless it is so small beside the largest that it is rounding
/// noise. With no costs, the largest entry of Q takes their place.
double costFloor(const LinearProblem& problem);
/// The least size that a quadratic objective's gap is a share of, as in core/linear/objective-origin.ts.
double objectiveUnit(const LinearProblem& problem);
double euclideanNorm(std::span<const double> values);

}  // namespace incumbent
