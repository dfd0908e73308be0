// Every constraint that follows a route, the quickest first.
#pragma once

#include "routing/constraints/change_cost.h"
#include "routing/constraints/road_limits.h"
#include "routing/constraints/separation.h"
#include "routing/constraints/service_cost.h"
#include "routing/constraints/timetable.h"
#include "routing/constraints/trips.h"

namespace incumbent::routing {

template <Constraint... Each>
HOST_DEVICE bool allAdmit(const Sequence& route, Tally& tally) {
  return (... && (!Each::isUsed(route.model.uses) || Each::admits(route, tally)));
}

/// The route must have a stop.
HOST_DEVICE_ONCE bool follow(const Sequence& route, Tally& tally) {
  return allAdmit<Trips, Separation, RoadLimits, ChangeCost, ServiceCost, Timetable>(route, tally);
}

}  // namespace incumbent::routing
