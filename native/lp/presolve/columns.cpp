#include "lp/presolve/reductions.h"

namespace incumbent::presolve {
namespace {

/// Whether no row minds the column moving against this sign, which is the way that such a cost pushes it.
bool isUnlocked(Workspace& problem, int j, double sign) {
  for (const Entry& entry : problem.column(j)) {
    if (isFinite(problem.rows[entry.row].range.support(sign * entry.value))) return false;
  }
  return true;
}

Slack slackOf(Workspace& problem, const Entry& entry) {
  const int i = entry.row, j = entry.column;
  return {i,
          {j, entry.value},
          problem.cost[j],
          problem.columns[j].range,
          problem.rows[i].range,
          problem.saveRow(i, j)};
}

/// A column that costs nothing and can satisfy all its rows, by moving far enough, takes them with it.
void removeWithRows(Workspace& problem, int j) {
  for (const Entry& entry : problem.column(j)) {
    problem.history.steps.push_back(slackOf(problem, entry));
    problem.removeRow(entry.row);
  }
  problem.fixColumn(j, problem.columns[j].range.clip(0));
}

}  // namespace

void reduceColumn(Workspace& problem, int j) {
  const Interval bounds = problem.columns[j].range;
  const double cost = problem.cost[j];
  if (bounds.lower == bounds.upper) return problem.fixColumn(j, bounds.lower);
  if (cost == 0 && problem.columns[j].size == 0) return problem.fixColumn(j, bounds.clip(0));
  for (const double sign : {1.0, -1.0}) {
    if (sign * cost < 0 || !isUnlocked(problem, j, sign)) continue;
    const double bound = bounds.support(sign);
    if (std::abs(bound) < kFar) return problem.fixColumn(j, bound);
    if (cost == 0 && !isFinite(bound)) return removeWithRows(problem, j);
  }
  // Its row decides what more can be done, since that takes the row's activity.
  if (problem.columns[j].size == 1) problem.queueRow((*problem.column(j)).row);
}

void absorbSlack(Workspace& problem, Entry& entry) {
  const int i = entry.row, j = entry.column;
  problem.history.steps.push_back(slackOf(problem, entry));
  Interval& limits = problem.rows[i].range;
  problem.priceOut(i, problem.cost[j] / entry.value, limits.lower);
  const Interval room = problem.columns[j].range * -entry.value;
  limits = {cancelled(limits.lower, room.lower), cancelled(limits.upper, room.upper)};
  problem.removeColumn(j);
  problem.queueEntriesOfRow(i);
}

void substitute(Workspace& problem, Entry& pivot) {
  const int i = pivot.row, j = pivot.column;
  const double limit = problem.rows[i].range.lower;
  problem.history.steps.push_back(Substitution{
      i, {j, pivot.value}, problem.cost[j], limit, problem.saveRow(i, j), problem.saveColumn(j, i)});
  problem.priceOut(i, problem.cost[j] / pivot.value, limit);
  for (const Entry& target : problem.column(j)) {
    if (target.row == i) continue;
    const double multiplier = target.value / pivot.value;
    problem.shiftRow(target.row, multiplier * limit);
    for (const Entry& source : problem.row(i)) {
      if (source.column != j) problem.add(target.row, source.column, -multiplier * source.value);
    }
  }
  problem.removeRow(i);
  problem.removeColumn(j);
}

}  // namespace incumbent::presolve
