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

}  // namespace incumbent::routing
