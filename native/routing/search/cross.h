// Exchanges the tails of two routes. From their starts on, that exchanges their vehicles.
#pragma once

#include "routing/search/overlay.h"

namespace incumbent::routing {

/// Part of a route: its stops up to a position, or those after it.
struct Piece {
  const Visit* visits;
  int first, count;
  bool reversed;

  HOST_DEVICE static Piece head(const Route& route, int cut) { return {route.visits, 1, cut, false}; }
  HOST_DEVICE static Piece tail(const Route& route, int cut) {
    return {route.visits, cut + 1, route.size - cut, false};
  }
  HOST_DEVICE Piece backward() const { return {visits, first, count, true}; }
  HOST_DEVICE int stop(int i) const { return visits[reversed ? first + count - 1 - i : first + i].stop; }
};

/// Makes a copy of route `index` from two pieces. Null if its vehicle lacks a skill, or scratch memory is
/// full.
template <Variant kVariant, class Group>
HOST_DEVICE_LONG Route* splice(Overlay<kVariant, Group>& overlay, int index, Piece front, Piece back) {
  const Model& model = overlay.model;
  const int size = front.count + back.count, type = overlay.plan.routes[index].type;
  const auto stopAt = [&](int i) { return i < front.count ? front.stop(i) : back.stop(i - front.count); };
  const auto isBarred = [&](int i) { return model.bars(type, stopAt(i)); };
  if ((model.skillWords > 0 || Rules<kVariant>{model}.reloads()) &&
      overlay.group.find(0, size, isBarred) < size)
    return nullptr;
  Route* const route = overlay.reserve(index, size);
  if (!route) return nullptr;
  layOut<kVariant>(overlay.group, model, *route, size, stopAt);
  if (Rules<kVariant>{model}.reloads()) {
    overlay.dropReloads(*route);
    if (route->size < size) refresh<kVariant>(overlay.group, model, *route);
  }
  return route;
}

/// Whether a cut after a position of a route of the plan would part tasks that must share a vehicle.
template <Variant kVariant, class Group>
HOST_DEVICE bool partsGroup(const Overlay<kVariant, Group>& overlay, const Route& route, int cut) {
  const Model& model = overlay.model;
  if (kVariant < Variant::kFull || !model.uses.groups) return false;
  const auto hasMemberAfter = [&](int i) {
    const int task = model.stops[route.visits[i + 1].stop].task;
    if (task < 0 || model.tasks[task].group < 0) return false;
    for (int other = model.tasks[task].nextInGroup; other != task; other = model.tasks[other].nextInGroup) {
      if (overlay.plan.places[model.tasks[other].first].position > cut) return true;
    }
    return false;
  };
  return overlay.group.find(0, cut, hasMemberAfter) < cut;
}

/// Moves each changed route to the cheapest vehicle of its family that is free and can carry it.
template <Variant kVariant, class Group>
HOST_DEVICE_LONG void reassignVehicles(Overlay<kVariant, Group>& overlay, uint32_t salt) {
  const Model& model = overlay.model;
  const Rules<kVariant> rules{model};
  for (int number = 0, count = overlay.copyCount; number < count; ++number) {
    Route& route = overlay.copy(number);
    if (route.size == 0) continue;
    const auto carries = [&](int type) {
      const double* capacity = model.capacity + type * model.dimensions;
      for (int dimension = 0; dimension < rules.profiledDimensions(); ++dimension) {
        for (int at = 0; at <= (rules.reloads() ? route.size : 0); ++at) {
          if (rules.loadAt(route, at, dimension).peakAfter > capacity[dimension]) return false;
        }
      }
      const double own = model.capacity[route.type * model.dimensions];
      return capacity[0] == kInfinity || (own < kInfinity && own - route.slack <= capacity[0]);
    };
    int cheapest = -1;
    double least = model.vehicles[route.type].costOf(route.distance, route.duration) * (1 - 1e-12);
    for (int type = 0; type < model.typeCount; ++type) {
      const Vehicle& other = model.vehicles[type];
      if (other.family != model.vehicles[route.type].family) continue;
      const double cost = other.costOf(route.distance, route.duration);
      if (cost >= least || !carries(type) || !overlay.hasSpare(type)) continue;
      cheapest = type;
      least = cost;
    }
    const int index = cheapest < 0 ? -1 : overlay.findEmpty(cheapest, salt);
    if (index < 0 || !splice(overlay, index, Piece::head(route, 0), Piece::tail(route, 0))) continue;
    overlay.group.once([&] {
      route.size = 0;
      route.cost = route.duration = 0;
    });
  }
}

}  // namespace incumbent::routing
