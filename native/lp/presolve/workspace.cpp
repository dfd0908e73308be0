#include "lp/presolve/workspace.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace incumbent::presolve {
namespace {

constexpr int kLongRow = 64;

}  // namespace

Interval narrow(Interval& range, Interval other) {
  if (other.lower == HUGE_VAL || other.upper == -HUGE_VAL) throw Contradiction();
  const double overlap = std::min(range.upper, other.upper) - std::max(range.lower, other.lower);
  if (overlap < -1e-11 * std::abs(std::max(range.lower, other.lower))) throw Contradiction();
  Interval taken = kEverything;
  if (other.lower > range.lower) taken.lower = range.lower = std::min(other.lower, range.upper);
  if (other.upper < range.upper) taken.upper = range.upper = std::max(other.upper, range.lower);
  return taken;
}

Workspace::Workspace(const LinearProblem& problem, const StopFlag& stop)
    : rows(problem.rows()), columns(problem.columns()), cost(problem.columns()), stop(stop) {
  const CsrView& matrix = problem.matrix;
  entries_.reserve(std::min<size_t>(2 * matrix.value.size() + 16, std::numeric_limits<int32_t>::max()));
  for (int j = 0; j < problem.columns(); ++j) {
    columns[j].range = {problem.lower[j], problem.upper[j]};
    cost[j] = problem.sign * problem.objective[j];
    queueColumn(j);
  }
  // From the back, so that every list starts out in order.
  for (int i = problem.rows() - 1; i >= 0; --i) {
    stop.throwIfRequested();
    rows[i].range = {problem.rowLower[i], problem.rowUpper[i]};
    for (int k = matrix.start[i + 1] - 1; k >= matrix.start[i]; --k) {
      if (matrix.value[k] != 0) link(i, matrix.index[k], matrix.value[k]);
    }
  }
  for (int i = 0; i < problem.rows(); ++i) queueRow(i);
}

void Workspace::link(int i, int j, double value) {
  entries_.push_back({value, i, j, rows[i].first, columns[j].first});
  rows[i].first = columns[j].first = static_cast<int32_t>(entries_.size() - 1);
  ++rows[i].size;
  ++columns[j].size;
  ++nonzeros;
}

Terms Workspace::saveRow(int i, int exceptColumn) {
  const size_t begin = history.terms.size();
  for (const Entry& entry : row(i)) {
    if (entry.column != exceptColumn) history.terms.push_back({entry.column, entry.value});
  }
  return {begin, history.terms.size()};
}

Terms Workspace::saveColumn(int j, int exceptRow) {
  const size_t begin = history.terms.size();
  for (const Entry& entry : column(j)) {
    if (entry.row != exceptRow) history.terms.push_back({entry.row, entry.value});
  }
  return {begin, history.terms.size()};
}

void Workspace::remove(Entry& entry) {
  entry.value = 0;
  --rows[entry.row].size;
  --columns[entry.column].size;
  --nonzeros;
  queueRow(entry.row);
  queueColumn(entry.column);
}

void Workspace::removeRow(int i) {
  rows[i].removed = true;
  for (Entry& entry : row(i)) remove(entry);
}

void Workspace::removeColumn(int j) {
  columns[j].removed = true;
  for (Entry& entry : column(j)) remove(entry);
}

void Workspace::fixColumn(int j, double value) {
  history.steps.push_back(FixedColumn{j, value, cost[j], saveColumn(j)});
  offset += cost[j] * value;
  if (value != 0) {
    for (const Entry& entry : column(j)) shiftRow(entry.row, entry.value * value);
  }
  removeColumn(j);
}

Interval Workspace::narrowColumn(int j, Interval bounds) {
  const Interval taken = narrow(columns[j].range, bounds);
  if (!isFinite(taken.lower) && !isFinite(taken.upper)) return taken;
  queueColumn(j);
  for (const Entry& entry : column(j)) queueRow(entry.row);
  return taken;
}

void Workspace::shiftRow(int i, double activity) {
  Interval& limits = rows[i].range;
  limits = {cancelled(limits.lower, -activity), cancelled(limits.upper, -activity)};
}

void Workspace::priceOut(int i, double multiplier, double limit) {
  if (multiplier == 0) return;
  offset += multiplier * limit;
  for (const Entry& entry : row(i)) {
    cost[entry.column] = cancelled(cost[entry.column], -multiplier * entry.value);
    queueColumn(entry.column);
  }
}

void Workspace::add(int i, int j, double value) {
  const auto isAddedIn = [&](auto line) {
    for (Entry& entry : line) {
      if (entry.row != i || entry.column != j) continue;
      const double sum = cancelled(entry.value, value);
      sum == 0 ? remove(entry) : void(entry.value = sum);
      return true;
    }
    return false;
  };
  const bool found = rows[i].size < columns[j].size ? isAddedIn(row(i)) : isAddedIn(column(j));
  if (!found && value != 0) link(i, j, value);
}

void Workspace::queueRow(int i) {
  if (rows[i].removed || std::exchange(rows[i].queued, true)) return;
  (rows[i].size > kLongRow ? longRowQueue : shortRowQueue).push_back(i);
}

void Workspace::queueColumn(int j) {
  if (!columns[j].removed && !std::exchange(columns[j].queued, true)) columnQueue.push_back(j);
}

void Workspace::queueEntriesOfRow(int i) {
  for (const Entry& entry : row(i)) queueColumn(entry.column);
}

}  // namespace incumbent::presolve
