// The algebra of breaks: windows.h's sums, for each number of breaks that a vehicle has behind it.
#pragma once

#include "routing/constraints/trips.h"
#include "routing/constraints/windows.h"

namespace incumbent::routing {

struct Breaks {
  const Model& model;
  const Vehicle& vehicle;

  HOST_DEVICE const Break& operator[](int k) const { return model.breaks[vehicle.firstBreak + k]; }

  /// Calls `arrive(k, time)` for each number of breaks that it can have taken by the end of a leg. It drives
  /// whenever it is not resting.
  template <class Arrive>
  HOST_DEVICE void forward(int taken, double leave, double drive, Arrive arrive) const {
    for (double driven = leave + drive; leave < kInfinity; ++taken) {
      arrive(taken, greater(driven, leave));
      if (taken == vehicle.summedBreaks) return;
      const Break& next = (*this)[taken];
      leave = startWithin(model, next, leave) + next.duration;
      driven += next.duration;
    }
  }

  /// The same backwards, from the latest arrival with `taken` behind it to the latest times of leaving.
  template <class Leave>
  HOST_DEVICE void backward(int taken, double arrival, double drive, Leave leave) const {
    for (double driven = arrival - drive; arrival > -kInfinity; --taken) {
      leave(taken, lesser(driven, arrival));
      if (taken == 0) return;
      const Break& last = (*this)[taken - 1];
      arrival = startBy(model, last, arrival - last.duration);
      driven -= last.duration;
    }
  }

  /// Whether the load on a leg lets it take a break there.
  HOST_DEVICE static bool isLightEnough(const Sequence& route, const Break& rest, int leg) {
    const Model& model = route.model;
    for (int dimension = 0; rest.maxLoad >= 0 && dimension < model.dimensions; ++dimension) {
      double found = 0;
      Trips::eachLoad(route, dimension, [&](int at, double load) { return found = load, at < leg; });
      if (found > model.breakLoads[rest.maxLoad * model.dimensions + dimension]) return false;
    }
    return true;
  }
};

/// The earliest that a vehicle can leave a stop of a changed route, for each number of breaks behind it.
struct Rested {
  double leave[kMostSummedBreaks + 1];

  HOST_DEVICE void read(const Vehicle& vehicle, const WindowSums* sums) {
    for (int k = 0; k <= kMostSummedBreaks; ++k)
      leave[k] = k <= vehicle.summedBreaks ? sums[k].leave : kInfinity;
  }

  /// Drives to a stop and makes it. Returns the earliest of all.
  HOST_DEVICE double serve(const Breaks& breaks, double drive, const Stop& stop, double work) {
    const int most = breaks.vehicle.summedBreaks;
    for (int k = most; k >= 0; --k) {
      const double left = leave[k];
      leave[k] = kInfinity;
      breaks.forward(k, left, drive,
                     [&](int taken, double arrival) { leave[taken] = lesser(leave[taken], arrival); });
    }
    double soonest = kInfinity;
    for (int k = 0; k <= most; ++k) {
      leave[k] = startWithin(breaks.model, stop, leave[k]) + work;
      if (k < most && leave[k] > breaks[k].span.close) leave[k] = kInfinity;
      soonest = lesser(soonest, leave[k]);
    }
    return soonest;
  }

  /// Whether it can drive on to a position with these sums, whose latest times are later by `eased`.
  HOST_DEVICE bool reaches(const Breaks& breaks, double drive, const WindowSums* sums, double eased) const {
    bool fits = false;
    for (int k = 0; k <= breaks.vehicle.summedBreaks && !fits; ++k)
      breaks.forward(k, leave[k], drive,
                     [&](int taken, double arrival) { fits |= arrival <= sums[taken].latest + eased; });
    return fits;
  }
};

}  // namespace incumbent::routing
