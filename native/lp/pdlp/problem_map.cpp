#include "lp/pdlp/problem_map.h"

#include "lp/chunks.h"
#include "runtime/profiler_range.h"

namespace incumbent::pdlp {

ProblemMap::ProblemMap(const LinearProblem& original, bool presolve, const StopFlag& stop)
    : original_(original) {
  const ProfilerRange range("presolve");
  if (original.matrix.value.empty()) {
    padding_ = {std::vector(original.rows() + 1, 0), {0}, {1}};
    paddedLower_.assign(original.rowLower.begin(), original.rowLower.end());
    paddedUpper_.assign(original.rowUpper.begin(), original.rowUpper.end());
    padding_.start.push_back(1), paddedLower_.push_back(-HUGE_VAL), paddedUpper_.push_back(HUGE_VAL);
  }
  if (presolve && !original.isQuadratic() && !isPadded()) reduction_ = presolve::reduceLp(original, stop);
  if (!reduction_ || !problem().matrix.value.empty()) return;
  if (problem().rows() + problem().columns() == 0) {
    solvedX_.resize(original.columns());
    solvedDuals_.resize(original.rows());
    reduction_->restore({}, {}, solvedX_, solvedDuals_);
  }
  reduction_.reset();
}

LinearProblem ProblemMap::problem() const {
  LinearProblem own = reduction_ ? reduction_->problem() : original_;
  if (isPadded()) own.matrix = padding_.view(), own.rowLower = paddedLower_, own.rowUpper = paddedUpper_;
  return own;
}

PointStats ProblemMap::start(Engine& engine, std::span<const double> x, std::span<const double> duals) const {
  if (!solvedX_.empty()) x = solvedX_, duals = solvedDuals_;
  if (x.empty() && duals.empty()) return engine.start({}, {});
  std::vector<double> primal(x.begin(), x.end()), dual(duals.begin(), duals.end());
  primal.resize(original_.columns());
  dual.resize(original_.rows() + isPadded());
  if (reduction_) reduction_->project(primal, dual);
  scalePoint(problem(), engine.scaling(), primal, dual);
  return engine.start(std::move(primal), std::move(dual));
}

void ProblemMap::readPoint(Engine& engine, int point, std::span<double> x, std::span<double> duals,
                           const ParallelFor& parallel) const {
  std::vector<double> ownX(reduction_ ? problem().columns() : 0);
  const bool hasOwnRows = reduction_ || isPadded() || duals.empty();
  std::vector<double> ownDuals(hasOwnRows ? problem().rows() : 0);
  const std::span<double> primal = reduction_ ? ownX : x, dual = hasOwnRows ? ownDuals : duals;
  for (const std::span<double> fresh : {x, duals}) clear(fresh, parallel);
  engine.readPoint(point, primal, dual);
  unscalePoint(problem(), engine.scaling(), primal, dual, parallel);
  if (reduction_) reduction_->restore(primal, dual, x, duals);
  if (isPadded()) std::copy_n(dual.begin(), duals.size(), duals.begin());
}

void ProblemMap::readRays(Engine& engine, std::span<double> primal, std::span<double> dual) const {
  const auto ownPrimal = primal.first(problem().columns()),
             ownDual = dual.first(problem().rows() - isPadded());
  engine.readRays(ownPrimal, ownDual);
  unscaleRays(engine.scaling(), ownPrimal, ownDual);
  if (!reduction_) return;
  reduction_->restoreRays(std::vector(ownPrimal.begin(), ownPrimal.end()),
                          std::vector(ownDual.begin(), ownDual.end()), primal, dual);
}

}  // namespace incumbent::pdlp
