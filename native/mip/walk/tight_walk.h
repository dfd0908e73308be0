// A weighted local search that finds a solution and goes on improving it, with tight, lift and breakthrough
// moves and a tabu rule.
//
// It is written for a group of lanes that run it in step: one on the CPU, a block on the GPU. Scalars are
// the same in every lane. The group shares out loops, keeps the sets of violated rows and of variables that
// could lower the objective, and finds the best of a sample of moves.
#pragma once

#include "mip/walk/moves.h"
#include "mip/walk/walkers.h"
#include "runtime/random.h"

namespace incumbent::mip {

struct WalkState {
  Random random;
  WalkerReport report;
  double objective, typicalChange;
  int objectiveWeight;
  uint32_t clock;
};

struct WalkerMemory {
  RowState* rows;
  ColumnState* columns;
  double* best;
};

/// Where a run of candidate moves comes from.
struct Source {
  enum Kind { kRow, kObjective, kFlips } kind;
  int begin, length, offset;
  double gap;
  bool atMost;
};

/// Where a walker begins: zero or a shared point, within the bounds, with a share of its integers drawn anew.
HOST_DEVICE double startingValue(const Column& column, double from, double shake, uint64_t bits) {
  if (column.integer && fraction(bits) < shake) from += below(mix(bits, 0), 2) ? 1 : -1;
  return column.bounds.clip(column.integer ? rint(from) : from);
}

template <class Group>
class TightWalk {
 public:
  HOST_DEVICE TightWalk(Group& group, const ModelView& model, WalkerMemory memory, const Orders& orders,
                        WalkState& state)
      : group_(group),
        model_(model),
        rows_(memory.rows),
        columns_(memory.columns),
        best_(memory.best),
        orders_(orders),
        state_(state) {}

  /// Begins again, with fresh weights, from `point` or from zero.
  HOST_DEVICE void restart(const double* point, double shake) {
    state_ = {{orders_.seed, 0}, {HUGE_VAL, state_.report.steps, model_.rows}, 0, 0, 1, 0};
    const uint64_t seed = state_.random.next();
    group_.forEach(model_.columns, [&](int j) {
      columns_[j] = {startingValue(model_.column[j], point ? point[j] : 0, shake, mix(seed, j)), 0, 0};
    });
    group_.forEach(model_.rows, [&](int i) { rows_[i] = {0, model_.limits[i], 1, 1}; });
    refresh();
  }

  /// Recomputes the sums that moves update, which drift.
  HOST_DEVICE void refresh() {
    const MatrixView& matrix = model_.byRow;
    group_.forEach(model_.rows, [&](int i) {
      double activity = 0;
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k)
        activity += matrix.value[k] * columns_[matrix.index[k]].value;
      rows_[i].activity = activity;
    });
    state_.objective =
        group_.sum(model_.columns, [&](int j) { return model_.column[j].cost * columns_[j].value; });
  }

  HOST_DEVICE void fillSets() {
    group_.forEach(model_.rows, [&](int i) { group_.violated.set(i, rows_[i].isViolated(model_.slack)); });
    group_.forEach(model_.columns, [&](int j) {
      group_.improvable.set(j, isImprovable(model_.column[j], columns_[j].value));
    });
    group_.settleSets();
  }

  HOST_DEVICE void run(const Budget& budget) {
    incumbent_ = smaller(budget.incumbent, state_.report.best);
    for (int64_t steps = 0; steps < budget.steps && group_.work < budget.work; ++steps) {
      if (group_.violated.size() > 0 || !lift()) {
        saveIfBest();
        search();
      }
      group_.work += Group::kStepWork;
      ++state_.report.steps;
      ++state_.clock;
    }
    saveIfBest();
  }

  // The group calls these to rate candidates.

  HOST_DEVICE Move candidate(const Source& source, int number, int quota) const {
    // Each candidate is the first possible move in its own stretch of the source.
    const int parts = quota < source.length ? quota : source.length;
    if (number >= parts) return {};
    const int stretch = source.length / parts,
              tries = stretch < Group::kLongestSearch ? stretch : Group::kLongestSearch;
    int at = source.offset + number * stretch;
    for (int left = tries; left > 0; --left, ++at) {
      const Move move = moveAt(source, at < source.length ? at : at - source.length);
      if (isAllowed(move)) return move;
    }
    return {};
  }

  HOST_DEVICE void addEntryGain(Gain& gain, int entry, double shift) const {
    addRowGain(gain, rows_[model_.byColumn.index[entry]], model_.byColumn.value[entry] * shift, model_.slack);
  }

  HOST_DEVICE RatedMove rate(const Move& move, Gain gain) const {
    RatedMove rated{move, static_cast<double>(gain.score), gain.bonus, luckOf(move.column)};
    const double change = model_.column[move.column].cost * (move.to - move.from);
    if (change == 0 || !isFinite(incumbent_)) return rated;
    const bool scaled = orders_.proportional && state_.typicalChange > 0;
    rated.score -= 2 * state_.objectiveWeight *
                   (scaled       ? change / state_.typicalChange
                    : change > 0 ? 1
                                 : -1);
    if (state_.objective + change <= cutoff()) rated.bonus += state_.objectiveWeight;
    return rated;
  }

 private:
  static constexpr int kViolatedRows = 12, kSatisfiedRows = 15, kHeaviest = 1 << 18;

  HOST_DEVICE double cutoff() const { return cutoffBelow(incumbent_, model_.wholeObjective); }

  /// Breaks ties, mostly for the variable that has rested longest.
  HOST_DEVICE uint32_t luckOf(int j) const {
    const uint32_t rest = state_.clock - columns_[j].movedAt;
    return (rest < 0xffff ? rest : 0xffff) << 16 | (mix(draw_, j) & 0xffff);
  }

  HOST_DEVICE Move moveAt(const Source& source, int at) const {
    const bool ofRow = source.kind == Source::kRow;
    const int j = ofRow                               ? model_.byRow.index[source.begin + at]
                  : source.kind == Source::kObjective ? group_.improvable.at(at)
                                                      : at;
    const Column column = model_.column[j];
    const double value = columns_[j].value;
    if (source.kind == Source::kFlips) {
      return {j, value,
              !column.integer ? value : column.bounds.clip(value + (value > column.bounds.lower ? -1 : 1))};
    }
    const double coefficient = ofRow ? model_.byRow.value[source.begin + at] : column.cost;
    return {j, value, tightValue(column, value, coefficient, source.gap, source.atMost)};
  }

  HOST_DEVICE bool isAllowed(const Move& move) const {
    if (!(fabs(move.to - move.from) > 1e-9) || !(fabs(move.to) < 1e12)) return false;
    const ColumnState last = columns_[move.column];
    if ((move.to > move.from) == (last.tenure > 0) || last.tenure == 0) return true;
    return state_.clock - last.movedAt > static_cast<uint32_t>(escaping_         ? 1
                                                               : last.tenure < 0 ? -last.tenure
                                                                                 : last.tenure);
  }

  HOST_DEVICE Source rowSource(int i, uint64_t bits) const {
    const RowState row = rows_[i];
    const bool atMost = row.isViolated(model_.slack)
                            ? row.activity > row.limits.upper
                            : isFinite(row.limits.upper) && (!isFinite(row.limits.lower) || bits & 1);
    const int length = model_.byRow.length(i);
    return {Source::kRow,
            model_.byRow.start[i],
            length,
            below(bits, length),
            (atMost ? row.limits.upper : row.limits.lower) - row.activity,
            atMost};
  }

  /// The best move that repairs one of a sample of violated rows, or takes the objective past the cutoff.
  HOST_DEVICE RatedMove bestRepair(int mostRows) {
    const int violated = group_.violated.size(), rows = violated < mostRows ? violated : mostRows;
    const int improvable = state_.objective > cutoff() ? group_.improvable.size() : 0;
    const int sources = rows + (improvable > 0);
    if (sources == 0) return {};
    draw_ = state_.random.next();
    const int quota = orders_.samples / sources > 0 ? orders_.samples / sources : 1;
    return group_.bestMove(*this, model_, sources, quota, [&](int slot) {
      const uint64_t bits = mix(draw_, slot);
      if (slot == rows)
        return Source{Source::kObjective,          0,   improvable, below(bits, improvable),
                      cutoff() - state_.objective, true};
      return rowSource(group_.violated.at((below(draw_, violated) + slot * (violated / rows)) % violated),
                       bits);
    });
  }

  /// The best of a few moves that use up a row's slack, and of a few flips.
  HOST_DEVICE RatedMove bestSidestep() {
    draw_ = state_.random.next();
    const int rows = model_.rows > 0 ? kSatisfiedRows : 0;
    return group_.bestMove(*this, model_, rows + 1, 4, [&](int slot) {
      const uint64_t bits = mix(draw_, slot);
      if (slot == rows)
        return Source{Source::kFlips, 0, model_.columns, below(bits, model_.columns), 0, true};
      return rowSource(below(mix(bits, 0), model_.rows), bits);
    });
  }

  HOST_DEVICE void search() {
    escaping_ = false;
    RatedMove best = bestRepair(kViolatedRows);
    if (best.score <= 0 && isFinite(incumbent_)) best = bestSidestep();
    if (best.score <= 0) {
      reweigh();
      escaping_ = true;
      best = bestRepair(1);
    }
    if (best.move.exists()) apply(best.move);
  }

  /// At a local minimum, violated rows grow heavier; or, now and then, satisfied ones lighter.
  HOST_DEVICE void reweigh() {
    const bool feasible = group_.violated.size() == 0;
    if (state_.random.fraction() < orders_.smoothing) {
      group_.forEach(model_.rows, [&](int i) {
        RowState& row = rows_[i];
        if (row.isViolated(model_.slack)) return;
        row.lowerWeight -= row.lowerWeight > 1;
        row.upperWeight -= row.upperWeight > 1;
      });
      group_.work += model_.rows / 4;
      state_.objectiveWeight -= state_.objectiveWeight > 1 && state_.objective <= cutoff();
      return;
    }
    group_.forEachViolated([&](int i) {
      int& weight = rows_[i].activity > rows_[i].limits.upper ? rows_[i].upperWeight : rows_[i].lowerWeight;
      weight += weight < kHeaviest;
    });
    group_.work += group_.violated.size();
    state_.objectiveWeight += feasible && state_.objectiveWeight < kHeaviest;
  }

  /// Takes the best of a sample of moves that lower the objective and keep the point feasible.
  HOST_DEVICE bool lift() {
    const int improvable = group_.improvable.size(),
              count = improvable < orders_.samples ? improvable : orders_.samples;
    draw_ = state_.random.next();
    const RatedMove best = group_.bestOf(count, [&](int number) {
      const int j =
          group_.improvable.at((below(draw_, improvable) + number * (improvable / count)) % improvable);
      const Move move{j, columns_[j].value, liftedValue(model_, rows_, j, columns_[j].value)};
      return RatedMove{move, fabs(move.to) < 1e12 ? model_.column[j].cost * (move.from - move.to) : 0, 0,
                       luckOf(j)};
    });
    group_.work += 8 * count;
    if (!(best.score > 1e-7 * fabs(state_.objective) + 1e-9)) return false;
    apply(best.move);
    return true;
  }

  HOST_DEVICE void apply(const Move& move) {
    const int j = move.column, begin = model_.byColumn.start[j], length = model_.byColumn.length(j);
    const double shift = move.to - move.from;
    const int tenure = 3 + state_.random.below(10);
    const Column column = model_.column[j];
    if (group_.leads()) {
      columns_[j] = {move.to, state_.clock, shift > 0 ? tenure : -tenure};
      group_.improvable.set(j, isImprovable(column, move.to));
    }
    group_.forEach(length, [&](int k) {
      const int i = model_.byColumn.index[begin + k];
      rows_[i].activity += model_.byColumn.value[begin + k] * shift;
      group_.violated.set(i, rows_[i].isViolated(model_.slack));
    });
    group_.settleSets();
    group_.work += 2 * length;

    const double change = column.cost * shift;
    state_.objective += change;
    if (change != 0)
      state_.typicalChange += (fabs(change) - state_.typicalChange) * (state_.typicalChange > 0 ? 0.002 : 1);
    if (group_.violated.size() < state_.report.fewestViolated)
      state_.report.fewestViolated = group_.violated.size();
  }

  HOST_DEVICE void saveIfBest() {
    // Half a step short of the cutoff, so that drift in the objective cannot hide a solution.
    const double best = state_.report.best;
    if (group_.violated.size() > 0 ||
        state_.objective > (best + cutoffBelow(best, model_.wholeObjective)) / 2)
      return;
    group_.forEach(model_.columns, [&](int j) { best_[j] = columns_[j].value; });
    group_.work += model_.columns / 4;
    state_.report.best = state_.objective;
    incumbent_ = smaller(incumbent_, state_.objective);
  }

  Group& group_;
  const ModelView& model_;
  RowState* rows_;
  ColumnState* columns_;
  double* best_;
  const Orders& orders_;
  WalkState& state_;
  double incumbent_ = HUGE_VAL;
  uint64_t draw_ = 0;
  bool escaping_ = false;
};

}  // namespace incumbent::mip
