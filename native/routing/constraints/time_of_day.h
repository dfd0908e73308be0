// Driving whose speed changes with the period, in mid-leg too (Ichoua, Gendreau and Potvin 2003).
#pragma once

#include "routing/travel.h"

namespace incumbent::routing {

struct Leg {
  double least;
  const double *starts = nullptr, *durations = nullptr;  ///< Null if it always takes the least.
  size_t stride = 0;
  int periods = 0;

  HOST_DEVICE static Leg between(const Roads<Variant::kFull>& roads, int from, int to) {
    const double least = roads.time(from, to, roads.distance(from, to));
    const Profile& profile = roads.profile;
    if (profile.periods == 0 || (from | to) < 0) return {least};
    const size_t side = roads.model.locationCount;
    return {least, profile.periodStarts, profile.periodDurations + from * side + to, side * side,
            profile.periods};
  }

  /// Drives the share `left` of it from `now` on, until `until` at the latest.
  HOST_DEVICE void drive(double& now, double& left, double until = kInfinity) const {
    if (periods == 0 && until == kInfinity) {
      now += left * least, left = 0;
      return;
    }
    for (int period = 0; left > 0 && now < until; ++period) {
      const double end = period + 1 < periods ? lesser(until, starts[period + 1]) : until;
      if (end <= now) continue;
      const double whole = periods > 0 ? durations[period * stride] : least;
      if (now + left * whole <= end) {
        now += left * whole, left = 0;
      } else {
        left -= (end - now) / whole, now = end;
      }
    }
  }
};

}  // namespace incumbent::routing
