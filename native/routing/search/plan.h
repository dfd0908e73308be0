// The plan that trials read, and their parameters.
#pragma once

#include "routing/search/refresh.h"

namespace incumbent::routing {

/// A stop that no route serves, and one that belongs to another thread's part of the plan.
constexpr int kAbsent = -1, kForeign = -2;

struct alignas(8) Place {
  int route, position;
};

/// Of the routes that lags tie together.
struct LinkedCost {
  double added = 0;  ///< To what they cost alone. Infinite if no times were found.
  double longest = 0;
  int passes = 0;  ///< That it took for the times to settle.
};

struct PlanView {
  /// Grouped by type. After them comes one for each type that stays empty, to price the use of another
  /// vehicle.
  Route* routes;
  int routeCount;
  const int* firstOfType;  ///< One more than there are types.
  int* spare;              ///< For each type, at least as many as it has empty routes.
  Place* places;           ///< For each stop.
  const int* seeds;        ///< The stops that are not foreign.
  int seedCount;
  int* unserved;  ///< Required tasks that were absent when this was last listed.
  int unservedCount;
  int* absences;  ///< For each task, how long it has been unserved.
  LinkedCost linked{};
};

/// Plans compare field by field.
struct Score {
  int64_t unserved;  ///< The required tasks that are absent.
  int vehicles;
  double cost;
  /// The trials that have lowered the weight left out, by level. None raises it, so this ranks a plan's
  /// states.
  int promotions = 0;

  HOST_DEVICE bool beats(const Score& other, bool fewestVehicles) const {
    if (promotions != other.promotions) return promotions > other.promotions;
    if (unserved != other.unserved) return unserved < other.unserved;
    if (fewestVehicles && vehicles != other.vehicles) return vehicles < other.vehicles;
    return cost < other.cost - 1e-12 * fabs(other.cost);
  }
};

/// The sum of `signOf(i)` times the weight of `taskOf(i)`, at the highest level where that is not zero.
template <class TaskOf, class SignOf>
HOST_DEVICE double leadingWeight(int count, TaskOf taskOf, SignOf signOf) {
  for (int above = INT_MAX;;) {
    int level = 0;
    double sum = 0, size = 0;
    for (int i = 0; i < count; ++i) {
      const Task& task = taskOf(i);
      if (signOf(i) == 0 || task.level >= above || task.level < level) continue;
      if (task.level > level) level = task.level, sum = size = 0;
      sum += signOf(i) * task.weight, size += task.weight;
    }
    if (level == 0) return 0;
    if (fabs(sum) > 1e-13 * size) return sum;
    above = level;
  }
}

/// solvers/routing/session.ts documents the fields.
struct TrialParams {
  uint32_t seed;
  double temperature;
  bool repair;
  double removals, longestString, blink, crossRate;
  int neighbours, mostRemovals, concurrency;
};

/// Gives a route of the plan these stops.
template <Variant kVariant, class Group, class StopAt>
HOST_DEVICE void assign(const Group& group, const Model& model, const PlanView& plan, int index, int size,
                        StopAt stopAt) {
  layOut<kVariant>(group, model, plan.routes[index], size, stopAt);
  group.each(size, [&](int i) {
    if (kVariant < Variant::kFull || !model.isReload(stopAt(i))) plan.places[stopAt(i)] = {index, i + 1};
  });
}

HOST_DEVICE void markAbsent(const Model& model, const PlanView& plan, int task) {
  for (int k = 0; k < model.tasks[task].stops; ++k) plan.places[model.tasks[task].first + k] = {kAbsent, 0};
}

}  // namespace incumbent::routing
