#pragma once

#include <optional>

#include "lp/csr.h"
#include "lp/presolve/steps.h"

namespace incumbent::presolve {

class Workspace;

/// A smaller LP with the same optimum, and the way back from its points and rays. No proof rests on it:
/// whatever comes back is checked against the original.
class Reduction {
 public:
  /// Takes time linear in the nonzeros. Gives nothing if it removes too little to pay, or if the problem
  /// seems to have no feasible point.
  static std::optional<Reduction> of(const LinearProblem& original, const StopFlag& stop);

  /// In the original's sense. Its offset is what presolve added to the original's.
  LinearProblem problem() const;

  /// Shrinks an original point, with its duals, to the reduced problem.
  void project(std::vector<double>& x, std::vector<double>& duals) const;
  /// Without `duals`, the point is as feasible as it can be made, and less fit to be proved optimal.
  void restore(std::span<const double> reducedX, std::span<const double> reducedDuals, std::span<double> x,
               std::span<double> duals) const;
  /// The dual ray is the minimization's.
  void restoreRays(std::span<const double> reducedPrimal, std::span<const double> reducedDual,
                   std::span<double> primal, std::span<double> dual) const;

 private:
  Reduction(const LinearProblem& original, Workspace& reduced);
  void undo(std::span<const double> reducedX, std::span<const double> reducedY, double sign,
            Values values) const;

  LinearProblem original_;
  double exchangeRate_, offset_;
  std::vector<int32_t> rows_, columns_;  // The original of each.
  Csr matrix_;
  std::vector<double> objective_, rowLower_, rowUpper_, lower_, upper_;
  History history_;
};

}  // namespace incumbent::presolve
