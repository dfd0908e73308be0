// The ways to choose windows, and legs for the breaks, that no other way is as good as.
#pragma once

#include "routing/constraints/breaks.h"
#include "routing/constraints/lateness.h"
#include "routing/constraints/time_of_day.h"

namespace incumbent::routing {

/// The leg of each of the first breaks, or one of these for a break that is left out.
struct BreakLegs {
  static constexpr int kBefore = -1, kAfter = SHRT_MAX;
  int16_t of[kMostPlacedBreaks];
};

/// One such choice so far. A vehicle that leaves at `t`, no later than `latest`, is done at max(t + busy,
/// ready).
struct Schedule {
  double ready, latest, busy;
  double late;  ///< What lateness has cost.
  double left;  ///< In mid-leg, the share of it that is still to be driven.
  int breaks;   ///< How many are behind it.
  BreakLegs legs;

  HOST_DEVICE static Schedule leaving(Window departure) {
    return {departure.open, departure.close, 0, 0, 0, 0, {}};
  }

  HOST_DEVICE double duration() const { return greater(busy, ready - latest); }

  /// Without `durations`, only being on time counts.
  HOST_DEVICE bool isAsGoodAs(const Schedule& other, bool durations) const {
    return breaks == other.breaks && ready <= other.ready && late <= other.late &&
           (!durations || (busy <= other.busy && latest >= other.latest));
  }

  /// Spends this long on something that begins within a window that has not closed by `ready`.
  HOST_DEVICE void spend(Window window, double length) {
    latest = lesser(latest, window.close - busy);
    ready = greater(ready, window.open) + length;
    busy += length;
  }

  HOST_DEVICE void passBreak(int leg) {
    if (breaks < kMostPlacedBreaks) legs.of[breaks] = int16_t(leg);
    ++breaks;
  }
};

/// Follows a route leg by leg and stop by stop. Schedules for which there is no room are lost.
class Schedules {
 public:
  /// With `isFixed`, each leaves at its `latest`, and so has no use for any but the first window that it
  /// meets.
  HOST_DEVICE Schedules(const Model& model, const Vehicle& vehicle, bool isFixed)
      : model_(model), vehicle_(vehicle), branches_(model.uses.durations && !isFixed) {}

  HOST_DEVICE const Schedule* begin() const { return lists_[current_]; }
  HOST_DEVICE const Schedule* end() const { return begin() + count_; }

  HOST_DEVICE void add(const Schedule& schedule) {
    if (count_ < kMostSchedules) lists_[current_][count_++] = schedule;
  }

  /// Drives a leg in each way: without a break, with the next, with the next two, and so on.
  template <class MayRest>
  HOST_DEVICE void cross(const Leg& leg, int number, MayRest mayRest) {
    Schedule* const list = lists_[current_];
    for (int i = 0; i < count_; ++i) list[i].left = 1;
    for (int i = 0; i < count_; ++i) {
      Schedule& own = list[i];
      if (own.breaks < vehicle_.breaks) {
        const Break& next = Breaks{model_, vehicle_}[own.breaks];
        if (own.ready <= next.span.close && mayRest(next)) {
          eachWindow(next, own.ready, [&](Window window) {
            Schedule rested = own;
            leg.drive(rested.ready, rested.left, window.open);
            rested.spend(window, next.duration);
            rested.passBreak(number);
            add(rested);
          });
        }
      }
      leg.drive(own.ready, own.left);
      own.busy += leg.least;
    }
  }

  /// Makes a stop, no earlier than `hold`. False if no schedule is left.
  HOST_DEVICE bool serve(int number, double work, double hold = -kInfinity) {
    const Stop& stop = model_.stops[number];
    const StopTerms& terms = model_.terms[number];
    const Schedule* const earlier = lists_[current_];
    const int count = count_;
    current_ ^= 1, count_ = 0;
    for (int i = 0; i < count; ++i) {
      eachWindow(stop, greater(earlier[i].ready, hold), [&](Window window) {
        Schedule done = earlier[i];
        done.spend({greater(window.open, hold), window.close}, work);
        if (model_.uses.lateness) done.late += latenessOf(terms, done.ready - work);
        const bool owesBreak = done.breaks < vehicle_.breaks;
        if (done.ready <= (owesBreak ? Breaks{model_, vehicle_}[done.breaks].span.close : vehicle_.deadline))
          keep(done);
      });
    }
    return count_ > 0;
  }

  /// Whether a schedule that has crossed the last leg may end there. If so, it is completed.
  HOST_DEVICE bool mayEnd(Schedule& schedule) const {
    double deadline = vehicle_.deadline;
    for (; schedule.breaks < vehicle_.breaks; schedule.passBreak(BreakLegs::kAfter)) {
      const Break& next = Breaks{model_, vehicle_}[schedule.breaks];
      if (!next.onlyIfWorking) return false;
      deadline = lesser(deadline, next.span.open);
    }
    return schedule.ready <= deadline;
  }

 private:
  template <class Timed, class Body>
  HOST_DEVICE void eachWindow(const Timed& timed, double time, Body body) const {
    const Window* window = windowAt(model_, timed, time);
    if (!window) return;
    const Window* const last =
        branches_ && timed.windows > 1 ? model_.windows + timed.firstWindow + timed.windows - 1 : window;
    for (; window <= last; ++window) body(*window);
  }

  HOST_DEVICE void keep(const Schedule& next) {
    Schedule* const list = lists_[current_];
    const bool durations = model_.uses.durations;
    for (int i = 0; i < count_; ++i) {
      if (list[i].isAsGoodAs(next, durations)) return;
      if (next.isAsGoodAs(list[i], durations)) list[i--] = list[--count_];
    }
    // Half of the room is left for the breaks of the next leg.
    if (2 * count_ < kMostSchedules) return add(next);
    for (int i = 0; i < count_; ++i) {
      if (list[i].breaks == next.breaks && next.ready < list[i].ready) return void(list[i] = next);
    }
  }

  const Model& model_;
  const Vehicle& vehicle_;
  const bool branches_;
  int current_ = 0, count_ = 0;
  Schedule lists_[2][kMostSchedules];
};

}  // namespace incumbent::routing
