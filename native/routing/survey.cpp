#include "routing/survey.h"

#include <algorithm>

#include "routing/travel.h"

namespace incumbent::routing {
namespace {

/// The mean cost of going from a stop to one of its first few neighbours at another place.
double grainOf(const Model& model) {
  constexpr int kFew = 8;
  double sum = 0, count = 0;
  for (int stop = 0; stop < model.stopCount; ++stop) {
    const int type = stop % model.typeCount, from = model.stops[stop].location;
    const Vehicle& vehicle = model.vehicles[type];
    const Roads<Kind::kRich> roads(model, type);
    for (int k = 0, found = 0; k < model.neighbourCount && found < kFew; ++k) {
      const int to = model.stops[model.neighboursOf(stop)[k]].location;
      const double distance = std::min(roads.distance(from, to), roads.distance(to, from));
      if (from == to || distance == kInfinity) continue;
      const double time = distance == roads.distance(from, to) ? roads.time(from, to, distance)
                                                               : roads.time(to, from, distance);
      sum += vehicle.distanceCost * distance + vehicle.durationCost * time;
      ++count, ++found;
    }
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace

Survey surveyOf(const Model& model) {
  const Uses& uses = model.uses;
  return {!uses.times && !uses.loadProfile && !uses.shipments, uses.forbiddenArcs, uses.timetables,
          grainOf(model)};
}

}  // namespace incumbent::routing
