#include "routing/analysis.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "routing/travel.h"

namespace incumbent::routing {
namespace {

/// The costs of going from each stop to its first few neighbours at another place.
struct NearArcs {
  std::vector<double> all, nearest;  ///< Each the cheaper way round.
  double highest = 0;                ///< Either way round.

  explicit NearArcs(const Model& model) {
    for (int stop = 0; stop < model.stopCount; ++stop) {
      const int type = stop % model.typeCount, from = model.stops[stop].location;
      const Vehicle& vehicle = model.vehicles[type];
      const Roads<Variant::kRich> roads(model, type);
      for (int k = 0, found = 0; k < model.neighbourCount && found < kNearArcs; ++k) {
        const int to = model.stops[model.neighboursOf(stop)[k]].location;
        const auto costOf = [&](int a, int b) {
          const double distance = roads.distance(a, b);
          if (distance == kInfinity) return kInfinity;
          return vehicle.distanceCost * distance + vehicle.durationCost * roads.time(a, b, distance);
        };
        const double cost = std::min(costOf(from, to), costOf(to, from));
        if (from == to || cost == kInfinity) continue;
        all.push_back(cost);
        highest = std::max({highest, cost, costOf(from, to) < kInfinity ? costOf(from, to) : 0});
        if (found++ == 0) nearest.push_back(cost);
        if (cost > 0 && (nearest.back() == 0 || cost < nearest.back())) nearest.back() = cost;
      }
    }
  }

  /// An arc that costs more is a penalty, which no good plan pays: it dwarfs the way from most stops to their
  /// nearest neighbour.
  double penalty() {
    if (nearest.empty()) return kInfinity;
    const auto usual = nearest.begin() + std::ssize(nearest) * 3 / 4;
    std::ranges::nth_element(nearest, usual);
    return *usual > 0 ? std::max(kPenaltyFactor * *usual, highest / kPenaltyFactor) : kInfinity;
  }
};

double typicalArcCost(const Model& model) {
  NearArcs arcs(model);
  std::erase_if(arcs.all, [penalty = arcs.penalty()](double cost) { return cost > penalty; });
  return arcs.all.empty() ? 0
                          : std::accumulate(arcs.all.begin(), arcs.all.end(), 0.0) / double(arcs.all.size());
}

}  // namespace

bool hasPenalizedArcs(const Model& model) {
  // Only a matrix can have any.
  if (model.firstProfile.distance == nullptr) return false;
  NearArcs arcs(model);
  return arcs.highest > arcs.penalty();
}

Analysis analysisOf(const Model& model) {
  const Uses& uses = model.uses;
  const bool orderMatters = uses.times || uses.loadProfile || uses.shipments || uses.roadLimits ||
                            (uses.setups && uses.serviceCosts);
  return {!orderMatters, uses.forbiddenArcs, uses.softTimes && uses.breaks, typicalArcCost(model)};
}

}  // namespace incumbent::routing
