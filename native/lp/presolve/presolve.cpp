#include "lp/presolve/presolve.h"

#include <algorithm>
#include <utility>

#include "lp/presolve/reductions.h"

namespace incumbent::presolve {
namespace {

/// The most entries that are walked, as a multiple of the problem's size.
constexpr int kMostWalks = 60;
/// A round that removes a smaller share of the problem is the last, and so is not kept if it was the first.
constexpr double kLeastGain = 0.02;

int64_t sizeOf(const Workspace& problem) {
  const auto left = [](const auto& lines) { return std::ranges::count(lines, false, &Line::removed); };
  return problem.nonzeros + left(problem.rows) + left(problem.columns);
}

void workOffQueues(Workspace& problem, int64_t budget) {
  const auto drains = [&](std::vector<int32_t>& queue, std::vector<Line>& lines, auto reduce) {
    if (queue.empty()) return false;
    for (const int line : std::exchange(queue, {})) {
      problem.stop.throwIfRequested();
      lines[line].queued = false;
      if (!lines[line].removed && problem.work < budget) reduce(problem, line);
    }
    return true;
  };
  while (drains(problem.columnQueue, problem.columns, reduceColumn) ||
         drains(problem.shortRowQueue, problem.rows, reduceRow) ||
         drains(problem.longRowQueue, problem.rows, reduceRow)) {
  }
}

/// Returns whether enough was removed.
bool reduce(Workspace& problem) {
  const int64_t whole = sizeOf(problem), budget = kMostWalks * whole;
  workOffQueues(problem, budget);
  for (int64_t size = sizeOf(problem); size > 0 && problem.work < budget;) {
    mergeParallelRows(problem);
    mergeParallelColumns(problem);
    workOffQueues(problem, budget);
    const int64_t before = std::exchange(size, sizeOf(problem));
    if (size > (1 - kLeastGain) * before) break;
  }
  return sizeOf(problem) <= (1 - kLeastGain) * whole;
}

}  // namespace

std::optional<Reduction> Reduction::of(const LinearProblem& original, const StopFlag& stop) {
  try {
    Workspace problem(original, stop);
    if (reduce(problem)) return Reduction(original, problem);
  } catch (const Contradiction&) {
  }
  return std::nullopt;
}

Reduction::Reduction(const LinearProblem& original, Workspace& reduced)
    : original_(original),
      exchangeRate_((1 + limitNorm(original.rowLower, original.rowUpper)) /
                    (1 + euclideanNorm(original.objective))),
      offset_(original.sign * reduced.offset),
      history_(std::move(reduced.history)) {
  std::vector<int32_t> position(original.columns());
  for (int j = 0; j < original.columns(); ++j) {
    if (reduced.columns[j].removed) continue;
    position[j] = static_cast<int32_t>(columns_.size());
    columns_.push_back(j);
    objective_.push_back(original.sign * reduced.cost[j]);
    lower_.push_back(reduced.columns[j].range.lower);
    upper_.push_back(reduced.columns[j].range.upper);
  }
  matrix_.start = {0};
  matrix_.index.reserve(reduced.nonzeros);
  matrix_.value.reserve(reduced.nonzeros);
  for (int i = 0; i < original.rows(); ++i) {
    if (reduced.rows[i].removed) continue;
    reduced.stop.throwIfRequested();
    rows_.push_back(i);
    rowLower_.push_back(reduced.rows[i].range.lower);
    rowUpper_.push_back(reduced.rows[i].range.upper);
    for (const Entry& entry : reduced.row(i)) {
      matrix_.index.push_back(position[entry.column]);
      matrix_.value.push_back(entry.value);
    }
    matrix_.start.push_back(static_cast<int32_t>(matrix_.index.size()));
  }
}

LinearProblem Reduction::problem() const {
  return {original_.sign, offset_, matrix_.view(), objective_, rowLower_, rowUpper_, lower_, upper_, {}};
}

void Reduction::project(std::vector<double>& x, std::vector<double>& duals) const {
  for (int j = 0; j < original_.columns(); ++j)
    x[j] = Interval{original_.lower[j], original_.upper[j]}.clip(x[j]);
  for (double& dual : duals) dual *= original_.sign;
  history_.redo(x, duals);
  for (size_t j = 0; j < columns_.size(); ++j) x[j] = x[columns_[j]];
  for (size_t i = 0; i < rows_.size(); ++i) duals[i] = original_.sign * duals[rows_[i]];
  x.resize(columns_.size());
  duals.resize(rows_.size());
}

void Reduction::undo(std::span<const double> reducedX, std::span<const double> reducedY, double sign,
                     Values values) const {
  std::vector<double> z(original_.columns());
  values.z = z;
  std::ranges::fill(values.x, 0);
  std::ranges::fill(values.y, 0);
  for (size_t j = 0; j < columns_.size(); ++j) {
    values.x[columns_[j]] = reducedX[j];
    if (!values.rays) z[columns_[j]] = original_.sign * objective_[j];
  }
  for (size_t i = 0; i < rows_.size(); ++i) {
    const double y = values.y[rows_[i]] = sign * reducedY[i];
    if (y == 0) continue;
    for (int k = matrix_.start[i]; k < matrix_.start[i + 1]; ++k)
      z[columns_[matrix_.index[k]]] -= matrix_.value[k] * y;
  }
  history_.undo(values);
}

void Reduction::restore(std::span<const double> reducedX, std::span<const double> reducedDuals,
                        std::span<double> x, std::span<double> duals) const {
  std::vector<double> unwanted(duals.empty() ? original_.rows() : 0);
  const double rate = duals.empty() ? 0 : exchangeRate_;
  undo(reducedX, reducedDuals, original_.sign, {x, duals.empty() ? unwanted : duals, {}, false, rate});
  for (int j = 0; j < original_.columns(); ++j)
    x[j] = Interval{original_.lower[j], original_.upper[j]}.clip(x[j]) + 0.0;
  for (double& dual : duals) dual = original_.sign * dual + 0.0;
}

void Reduction::restoreRays(std::span<const double> reducedPrimal, std::span<const double> reducedDual,
                            std::span<double> primal, std::span<double> dual) const {
  undo(reducedPrimal, reducedDual, 1, {primal, dual, {}, true});
}

}  // namespace incumbent::presolve
