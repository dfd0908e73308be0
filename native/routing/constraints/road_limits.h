// Limits on the true distance and on the time spent driving. Where that depends on the time of day this
// counts the least, and timetable.h the rest.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

struct RoadLimits {
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.roadLimits; }

  HOST_DEVICE static bool admits(const Sequence& route, Tally&) {
    const Roads<Variant::kFull> roads(route.model, route.type);
    double length = 0, time = 0;
    for (int i = 0, from = route.location(-1); i <= route.count; ++i) {
      const int to = route.location(i);
      const double distance = roads.distance(from, to);
      length += roads.trueLength(from, to, distance);
      time += roads.time(from, to, distance);
      from = to;
    }
    return length <= route.vehicle().maxLength && time <= route.vehicle().maxTravelTime;
  }
};

}  // namespace incumbent::routing
