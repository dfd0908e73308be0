// The cost of setup and service.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

struct ServiceCost {
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.serviceCosts; }

  HOST_DEVICE static bool admits(const Sequence& route, Tally& tally) {
    for (int i = 0; i < route.count; ++i) {
      if (!route.model.isReload(route.stop(i))) tally.cost += route.vehicle().serviceCost * route.work(i);
    }
    return true;
  }
};

}  // namespace incumbent::routing
