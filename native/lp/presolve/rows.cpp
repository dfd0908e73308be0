#include <algorithm>

#include "lp/presolve/reductions.h"

namespace incumbent::presolve {
namespace {

/// An entry that is a smaller share of its row's largest would magnify errors as a pivot.
constexpr double kLeastPivot = 1e-3;

/// The least or the most that a row's activity can be.
class Extreme {
 public:
  explicit Extreme(double infinity) : infinity_(infinity) {}

  void add(double term) {
    if (std::abs(term) >= kFar) return void(++unbounded_);
    sum_ += term;
    size_ += std::abs(term);
  }
  double value() const { return unbounded_ ? infinity_ : sum_; }
  double without(double term) const {
    if (std::abs(term) >= kFar) return unbounded_ > 1 ? infinity_ : sum_;
    return value() - term;
  }
  double error() const { return 1e-14 * size_; }

 private:
  double infinity_, sum_ = 0, size_ = 0;
  int unbounded_ = 0;
};

class RowReducer {
 public:
  RowReducer(Workspace& problem, int row) : problem_(problem), i_(row), limits_(problem.rows[row].range) {}

  void run() {
    if (size() == 1) return turnIntoBounds();
    for (const Entry& entry : problem_.row(i_)) {
      const Interval term = termOf(entry);
      least_.add(term.lower);
      most_.add(term.upper);
      largest_ = std::max(largest_, std::abs(entry.value));
    }
    if (forces(least_, limits_.upper, -1) || forces(most_, limits_.lower, 1)) return;
    dropSlackSides();
    if (!isFinite(limits_.lower) && !isFinite(limits_.upper)) return problem_.removeRow(i_);
    if (absorbsSlack() || !isEquality()) return;
    size() == 2 ? eliminateOneOfTwo() : eliminateFreeColumn();
  }

 private:
  int size() const { return problem_.rows[i_].size; }
  bool isEquality() const { return limits_.lower == limits_.upper; }
  Line& columnOf(const Entry& entry) const { return problem_.columns[entry.column]; }
  Interval termOf(const Entry& entry) const { return columnOf(entry).range * entry.value; }
  bool isPivot(const Entry& entry) const { return std::abs(entry.value) >= kLeastPivot * largest_; }

  /// The bounds that the row and its other columns put on this one.
  Interval impliedBounds(const Entry& entry) const {
    const Interval term = termOf(entry);
    return (limits_ + Interval{-most_.without(term.upper), -least_.without(term.lower)}) / entry.value;
  }

  void turnIntoBounds() {
    const Entry entry = *problem_.row(i_);
    const Interval taken = problem_.narrowColumn(entry.column, limits_ / entry.value);
    problem_.history.steps.push_back(TakenBounds{i_, {entry.column, entry.value}, taken});
    problem_.removeRow(i_);
  }

  /// Whether the activity only just reaches a limit: the lower for a `side` of 1, else the upper.
  bool forces(const Extreme& extreme, double limit, int side) {
    const double spare = side * (extreme.value() - limit);
    if (!(spare <= extreme.error())) return false;
    if (spare < -1e-11 - 1e3 * extreme.error()) throw Contradiction();
    const Terms entries = problem_.saveRow(i_);
    problem_.history.steps.push_back(ForcingRow{i_, side, entries});
    problem_.removeRow(i_);
    for (size_t at = entries.begin; at < entries.end; ++at) {
      const auto [j, a] = problem_.history.terms[at];
      problem_.fixColumn(j, problem_.columns[j].range.support(-side * a));
    }
    return true;
  }

  void dropSlackSides() {
    const Interval before = limits_;
    if (least_.value() >= limits_.lower - least_.error()) limits_.lower = -HUGE_VAL;
    if (most_.value() <= limits_.upper + most_.error()) limits_.upper = HUGE_VAL;
    if (limits_.lower != before.lower || limits_.upper != before.upper) problem_.queueEntriesOfRow(i_);
  }

  /// A column that its cost pushes against this row alone makes it an equality.
  bool becomesEquality(const Entry& entry) {
    const double cost = problem_.cost[entry.column], limit = limits_.support(cost * entry.value);
    double& bound = cost > 0 ? columnOf(entry).range.lower : columnOf(entry).range.upper;
    const double implied = impliedBounds(entry).support(cost);
    if (!isFinite(limit) || (cost > 0 ? implied < bound : implied > bound)) return false;
    bound = kEverything.support(cost);  // So that the row's dual comes back with the right sign.
    limits_ = {limit, limit};
    return true;
  }

  /// One at a time, since each changes the activities. The row is queued again.
  bool absorbsSlack() {
    for (Entry& entry : problem_.row(i_)) {
      if (columnOf(entry).size != 1) continue;
      const bool isFree = problem_.cost[entry.column] == 0;
      if (!isFree && !(isPivot(entry) && (isEquality() || becomesEquality(entry)))) continue;
      absorbSlack(problem_, entry);
      return true;
    }
    return false;
  }

  void eliminateOneOfTwo() {
    auto walk = problem_.row(i_);
    Entry *gone = &*walk, *kept = (++walk, &*walk);
    if (columnOf(*kept).size < columnOf(*gone).size) std::swap(gone, kept);
    if (!isPivot(*gone)) std::swap(gone, kept);
    if (!problem_.hasRoomFor(columnOf(*gone).size)) return;
    const Interval room = termOf(*gone);
    const Interval rest{cancelled(limits_.lower, -room.upper), cancelled(limits_.lower, -room.lower)};
    const Interval taken = problem_.narrowColumn(kept->column, rest / kept->value);
    problem_.history.steps.push_back(TakenBounds{
        i_, {kept->column, kept->value}, taken, {gone->column, gone->value}, columnOf(*gone).range});
    substitute(problem_, *gone);
  }

  /// Only where the matrix gains no entries by it.
  void eliminateFreeColumn() {
    for (Entry& entry : problem_.row(i_)) {
      const Line& column = columnOf(entry);
      const int64_t added = int64_t{size() - 1} * (column.size - 1);
      if (added >= size() + column.size || !isPivot(entry) || !problem_.hasRoomFor(added)) continue;
      const Interval implied = impliedBounds(entry);
      if (implied.lower >= column.range.lower && implied.upper <= column.range.upper)
        return substitute(problem_, entry);
    }
  }

  Workspace& problem_;
  const int i_;
  Interval& limits_;
  Extreme least_{-HUGE_VAL}, most_{HUGE_VAL};
  double largest_ = 0;
};

}  // namespace

void reduceRow(Workspace& problem, int row) { RowReducer(problem, row).run(); }

}  // namespace incumbent::presolve
