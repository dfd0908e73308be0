// The moves of the improving walk, and their scores (after Lin, Zou and Cai, "Local-MIP", 2024).
#pragma once

#include "mip/walk/model.h"

namespace incumbent::mip {

/// All that scoring needs of a row, in one sector of memory. Each side has its own weight.
struct alignas(32) RowState {
  double activity;
  Interval limits;
  int lowerWeight, upperWeight;

  HOST_DEVICE bool isViolated(double slack) const {
    return activity > limits.upper + slack || activity < limits.lower - slack;
  }
};

struct alignas(16) ColumnState {
  double value;
  uint32_t movedAt;
  int tenure;  ///< Steps for which the last move may not be reversed; its sign is that move's direction.
};

struct Move {
  int column = -1;
  double from = 0, to = 0;

  HOST_DEVICE bool exists() const { return column >= 0; }
};

struct Gain {
  int score = 0, bonus = 0;
};

struct RatedMove {
  Move move;
  double score = -HUGE_VAL;
  int bonus = 0;
  uint32_t luck = 0;

  HOST_DEVICE bool beats(const RatedMove& other) const {
    return score != other.score   ? score > other.score
           : bonus != other.bonus ? bonus > other.bonus
                                  : luck > other.luck;
  }
};

/// Twice the weight for meeting a limit, once for coming nearer; the bonus is for gaining strict slack.
HOST_DEVICE void addSideGain(Gain& gain, double before, double after, int weight, double slack) {
  const int was = before > slack, is = after > slack;
  gain.score += weight * (2 * (was - is) + (was & is) * (after < before ? 1 : -1));
  gain.bonus += weight * ((after < -slack) - (before < -slack));
}

HOST_DEVICE void addRowGain(Gain& gain, const RowState& row, double change, double slack) {
  const double over = row.activity - row.limits.upper, under = row.limits.lower - row.activity;
  addSideGain(gain, over, over + change, row.upperWeight, slack);
  addSideGain(gain, under, under - change, row.lowerWeight, slack);
}

/// The value at which a variable changes a sum by `gap`: no more if `atMost`, else no less.
HOST_DEVICE double tightValue(const Column& column, double value, double coefficient, double gap,
                              bool atMost) {
  double shift = gap / coefficient;
  if (column.integer) shift = atMost == (coefficient > 0) ? floor(shift + 1e-9) : ceil(shift - 1e-9);
  return column.bounds.clip(value + shift);
}

HOST_DEVICE bool isImprovable(const Column& column, double value) {
  return column.cost > 0 ? value > column.bounds.lower : column.cost < 0 && value < column.bounds.upper;
}

/// How far a variable can go in its cheaper direction without breaking a row.
HOST_DEVICE double liftedValue(const ModelView& model, const RowState* rows, int j, double value) {
  constexpr double kLongestLift = 1e6;
  const Column column = model.column[j];
  const double way = column.cost > 0 ? -1 : 1, shortest = column.integer ? 1 : 1e-7;
  double room = kLongestLift;
  for (int k = model.byColumn.start[j]; k < model.byColumn.start[j + 1]; ++k) {
    const RowState row = rows[model.byColumn.index[k]];
    const double rate = way * model.byColumn.value[k];
    const double gap = rate > 0 ? row.limits.upper - row.activity : row.activity - row.limits.lower;
    room = smaller(room, (gap + (column.integer ? model.slack / 2 : 0)) / fabs(rate));
    if (room < shortest) return value;
  }
  return column.bounds.clip(value + way * (column.integer ? floor(room) : room));
}

}  // namespace incumbent::mip
