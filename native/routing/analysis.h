#pragma once

#include "routing/model.h"

namespace incumbent::routing {

/// What TypeScript decides by. solvers/routing/session.ts documents the fields.
struct Analysis {
  bool orderIsFree, forbiddenArcs, placesBreaks;
  double arcCost;
};

/// It needs the neighbours.
bool hasPenalizedArcs(const Model& model);

Analysis analysisOf(const Model& model);

}  // namespace incumbent::routing
