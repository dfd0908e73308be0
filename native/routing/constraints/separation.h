// Stops that must be on different vehicles.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

struct Separation {
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.aparts; }

  HOST_DEVICE static bool admits(const Sequence& route, Tally&) {
    const Model& model = route.model;
    for (int i = 1; i < route.count; ++i) {
      const StopTerms& own = model.terms[route.stop(i)];
      for (int j = 0; j < i && own.aparts > 0; ++j) {
        const StopTerms& other = model.terms[route.stop(j)];
        for (int a = 0; a < own.aparts; ++a) {
          for (int b = 0; b < other.aparts; ++b) {
            if (model.aparts[own.firstApart + a] == model.aparts[other.firstApart + b]) return false;
          }
        }
      }
    }
    return true;
  }
};

}  // namespace incumbent::routing
