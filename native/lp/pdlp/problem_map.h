#pragma once

#include <optional>

#include "lp/pdlp/engine.h"
#include "presolve/presolve.h"

namespace incumbent::pdlp {

/// Maps points and rays between the caller's problem and an engine's, which is presolved and scaled.
class ProblemMap {
 public:
  ProblemMap(const LinearProblem& original, bool presolve, const StopFlag& stop);

  bool isPresolved() const { return reduction_.has_value(); }
  /// None if presolve has solved the problem.
  size_t nonzerosLeft() const { return solvedX_.empty() ? problem().matrix.value.size() : 0; }
  /// What the engine is to solve.
  LinearProblem problem() const;
  /// What presolve moved from the objective into its constant.
  double offset() const { return reduction_ ? problem().offset : 0; }

  /// An empty `x` or `duals` is zero; if both are, zero in the engine's problem.
  PointStats start(Engine& engine, std::span<const double> x, std::span<const double> duals) const;
  /// `duals` may be empty, as for `ReducedProblem::restore`.
  void readPoint(Engine& engine, int point, std::span<double> x, std::span<double> duals,
                 const ParallelFor& parallel) const;
  void readRays(Engine& engine, std::span<double> primal, std::span<double> dual) const;

 private:
  bool isPadded() const { return !padding_.start.empty(); }

  LinearProblem original_;
  std::optional<presolve::ReducedProblem> reduction_;
  /// The back ends need an entry, so a matrix without one gets one more row, which has no limits.
  Csr padding_;
  std::vector<double> paddedLower_, paddedUpper_;
  /// Where presolve leaves nothing, the engine takes the original and starts from this answer.
  std::vector<double> solvedX_, solvedDuals_;
};

}  // namespace incumbent::pdlp
