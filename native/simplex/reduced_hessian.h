#pragma once

#include <span>
#include <vector>

namespace incumbent::simplex {

/// The superbasic variables, and the triangular factor R of ZᵀQZ = RᵀR. Each column of Z moves one of them,
/// with the basic variables following (Murtagh and Saunders, 1978).
class ReducedHessian {
 public:
  int size() const { return static_cast<int>(variables_.size()); }
  std::span<const int> variables() const { return variables_; }
  /// -1 for a variable that is not superbasic.
  int positionOf(int variable) const;

  void clear() { variables_.clear(); }
  /// Takes the new column of ZᵀQZ. Returns false if it adds a direction without curvature, which gets a
  /// pivot so small that the next step follows it.
  bool append(int variable, std::vector<double> offDiagonal, double diagonal);
  /// Each other column of Z first loses this multiple of the one that goes, if there are any.
  void remove(int position, std::span<const double> multiples = {});
  /// x ← (RᵀR)⁻¹x.
  void solve(std::span<double> x) const;

 private:
  double* row(int i) { return factor_.data() + size_t(i) * stride_; }
  const double* row(int i) const { return factor_.data() + size_t(i) * stride_; }
  void solveTransposed(std::span<double> x) const;
  void rotate(int upper, int column, int first, int end);

  std::vector<int> variables_;
  std::vector<double> factor_;
  int stride_ = 0;
};

}  // namespace incumbent::simplex
