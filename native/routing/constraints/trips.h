// Reloads, which cut a route into trips. Each trip loads its own deliveries, and unloads what it collects.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

struct Trips {
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.reloads; }

  /// Calls `see` with the load on each leg in turn, until that returns false.
  template <class See>
  HOST_DEVICE static bool eachLoad(const Sequence& route, int dimension, See see) {
    const Model& model = route.model;
    const auto entry = [&](int i) { return size_t(route.stop(i)) * model.dimensions + dimension; };
    const auto loadedFrom = [&](int i) {
      double sum = 0;
      for (; i < route.count && !model.isReload(route.stop(i)); ++i) sum += model.loaded[entry(i)];
      return sum;
    };
    const int ofType = route.type * model.dimensions + dimension;
    double load = model.carried[ofType] + loadedFrom(0), collected = model.collected[ofType];
    for (int i = 0; i < route.count; ++i) {
      if (!see(i, load)) return false;
      if (model.isReload(route.stop(i))) {
        load = load - collected + loadedFrom(i + 1), collected = 0;
      } else {
        load += model.change[entry(i)], collected += model.collects[entry(i)];
      }
    }
    return see(route.count, load);
  }

  /// The time before which the trip that begins with this stop cannot be loaded.
  HOST_DEVICE static double releaseFrom(const Sequence& route, int i) {
    double release = -kInfinity;
    for (; route.model.uses.releases && i < route.count && !route.model.isReload(route.stop(i)); ++i)
      release = greater(release, route.model.terms[route.stop(i)].release);
    return release;
  }

  HOST_DEVICE static bool admits(const Sequence& route, Tally&) {
    const Model& model = route.model;
    for (int dimension = 0; dimension < model.dimensions; ++dimension) {
      const double capacity = model.capacity[route.type * model.dimensions + dimension];
      if (!eachLoad(route, dimension, [&](int, double load) { return load <= capacity; })) return false;
      for (int i = 0; !route.vehicle().canLoad && i < route.count && !model.isReload(route.stop(i)); ++i) {
        if (model.loaded[size_t(route.stop(i)) * model.dimensions + dimension] > 0) return false;
      }
    }
    return true;
  }
};

}  // namespace incumbent::routing
