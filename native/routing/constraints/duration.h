// The algebra of a route's least duration (Vidal et al. 2013), for stops that are known to be on time.
#pragma once

#include "routing/model.h"

namespace incumbent::routing {

struct TimeSegment {
  double duration;          ///< The least, with the waiting that no choice of start avoids.
  double earliest, latest;  ///< The starts that achieve it.

  HOST_DEVICE static TimeSegment of(Window window, double service) {
    return {service, window.open, window.close};
  }
  HOST_DEVICE static TimeSegment driving(double time) { return {time, -kInfinity, kInfinity}; }

  HOST_DEVICE double earliestEnd() const { return earliest + duration; }

  HOST_DEVICE friend TimeSegment join(TimeSegment a, TimeSegment b) {
    const double wait = greater(0.0, b.earliest - a.duration - a.latest);
    return {a.duration + b.duration + wait, greater(a.earliest, b.earliest - a.duration) - wait,
            lesser(a.latest, b.latest - a.duration)};
  }
};

HOST_DEVICE TimeSegment join(TimeSegment a, double drive, TimeSegment b) {
  a.duration += drive;
  return join(a, b);
}

/// What a route keeps at each position. Both include the position's own stop.
struct DurationSums {
  TimeSegment before, after;
};

}  // namespace incumbent::routing
