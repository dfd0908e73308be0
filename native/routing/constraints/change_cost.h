// The cost of the stops that another vehicle had in the plan that drivers already have.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

struct ChangeCost {
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.changeCosts; }

  HOST_DEVICE static double of(const Model& model, int type, int stop) {
    const int home = model.terms[stop].home;
    return home >= 0 && home != type ? model.changeCost : 0;
  }

  HOST_DEVICE static bool admits(const Sequence& route, Tally& tally) {
    for (int i = 0; i < route.count; ++i) tally.cost += of(route.model, route.type, route.stop(i));
    return true;
  }
};

}  // namespace incumbent::routing
