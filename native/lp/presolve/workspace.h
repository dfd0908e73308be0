// A minimization that can be changed in place, with the rows and columns that are worth another look.
#pragma once

#include <cstdint>
#include <iterator>
#include <vector>

#include "lp/presolve/steps.h"
#include "lp/problem.h"
#include "runtime/stop_flag.h"

namespace incumbent::presolve {

/// Thrown where the problem seems to have no feasible point, which is for a solver to prove.
struct Contradiction {};

/// Beyond this a bound is too far away to compute with.
constexpr double kFar = 1e10;

/// a + b, or zero where that is only rounding error.
inline double cancelled(double a, double b) { return std::abs(a + b) < 1e-14 * std::abs(a) ? 0 : a + b; }

/// Narrows `range` to `other`. Returns the sides that it took, and infinities for the rest.
Interval narrow(Interval& range, Interval other);

/// An entry is in two lists. Its value is zero once it is removed, and each list drops it when next walked.
struct Entry {
  double value;
  int32_t row, column, nextInRow, nextInColumn;
};

/// A row or a column.
struct Line {
  Interval range;  ///< Its limits or bounds.
  int32_t first = -1, size = 0;
  bool removed = false, queued = false;
};

/// The live entries of a line. Entries may be added and removed during a walk.
template <int32_t Entry::*kNext>
class Walk {
 public:
  Walk(Entry* entries, int32_t& first, int64_t& work) : entries_(entries), work_(&work) { settle(first); }

  Walk begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return at_ < 0; }
  Entry& operator*() const { return entries_[at_]; }
  void operator++() { settle(entries_[at_].*kNext); }

 private:
  void settle(int32_t& link) {
    while (link >= 0 && entries_[link].value == 0) link = entries_[link].*kNext;
    at_ = link;
    ++*work_;
  }

  Entry* entries_;
  int64_t* work_;
  int32_t at_;
};

class Workspace {
 public:
  Workspace(const LinearProblem& problem, const StopFlag& stop);

  Walk<&Entry::nextInRow> row(int i) { return {entries_.data(), rows[i].first, work}; }
  Walk<&Entry::nextInColumn> column(int j) { return {entries_.data(), columns[j].first, work}; }

  /// Copies a line into the history, less one entry.
  Terms saveRow(int i, int exceptColumn = -1);
  Terms saveColumn(int j, int exceptRow = -1);

  void remove(Entry& entry);
  void removeRow(int i);
  void removeColumn(int j);
  void fixColumn(int j, double value);
  /// Narrows a column's bounds, like `narrow`.
  Interval narrowColumn(int j, Interval bounds);
  void shiftRow(int i, double activity);
  /// Moves `multiplier` times a row out of the costs.
  void priceOut(int i, double multiplier, double limit);

  bool hasRoomFor(int64_t entries) const { return entries_.size() + entries <= entries_.capacity(); }
  /// Adds to a coefficient, which may be new.
  void add(int i, int j, double value);

  void queueRow(int i);
  void queueColumn(int j);
  void queueEntriesOfRow(int i);

  std::vector<Line> rows, columns;
  std::vector<double> cost;
  double offset = 0;
  int64_t nonzeros = 0;
  History history;

  /// Long rows wait until all else is done, or each link of a chain of reductions would walk them again.
  std::vector<int32_t> columnQueue, shortRowQueue, longRowQueue;
  /// The entries walked so far.
  int64_t work = 0;
  const StopFlag& stop;

 private:
  void link(int i, int j, double value);

  std::vector<Entry> entries_;  // Never reallocated.
};

}  // namespace incumbent::presolve
