#pragma once

#include <optional>
#include <vector>

#include "lp/csr.h"

namespace incumbent::mip {

struct Bounds {
  std::vector<double> lower, upper;
};

/// A smaller problem for the heuristics, in the original's sense, and the way back from its points.
/// No proof rests on it: whatever comes back is checked against the original.
struct Reduction {
  struct Substitution {
    int column, row;
    double limit;
  };

  Csr matrix;
  std::vector<double> objective, rowLower, rowUpper;
  Bounds bounds;
  std::vector<uint8_t> integer;
  double offset = 0;

  std::vector<int32_t> kept;  ///< The original of each column.
  std::vector<double>
      fixed;  ///< By original column; meaningful for those that are neither kept nor substituted.
  std::vector<Substitution> substitutions;

  void restore(const LinearProblem& original, std::span<const double> reduced, std::span<double> x) const;
};

/// Propagates bounds, drops rows that cannot bind, fixes variables that nothing holds back, and turns an
/// equality with a slack variable into a range, which local search can move within.
/// Returns nothing if no point within `bounds` can be feasible.
std::optional<Reduction> presolve(const LinearProblem& problem, const Csr& transposed, Bounds bounds,
                                  const StopFlag& stop);

}  // namespace incumbent::mip
