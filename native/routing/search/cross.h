// Exchanges the tails of two routes. From their starts on, that exchanges their vehicles.
#pragma once

#include "routing/search/draft.h"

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

/// Makes a copy of route `index` from two pieces. Null if its vehicle lacks a skill, or the desk is full.
template <Kind kKind, class Group>
HOST_DEVICE_LONG Route* splice(Draft<kKind, Group>& draft, int index, Piece front, Piece back) {
  const Model& model = draft.model;
  const int size = front.count + back.count, type = draft.plan.routes[index].type;
  const auto stopAt = [&](int i) { return i < front.count ? front.stop(i) : back.stop(i - front.count); };
  const auto isBarred = [&](int i) {
    const int task = model.stops[stopAt(i)].task;
    return task >= 0 && !model.qualifies(type, model.tasks[task]);
  };
  if (model.skillWords > 0 && draft.group.find(0, size, isBarred) < size) return nullptr;
  Route* const route = draft.reserve(index, size);
  if (route) layOut<kKind>(draft.group, model, *route, size, stopAt);
  return route;
}

/// Moves each changed route to the cheapest vehicle of its family that is free and can carry it.
template <Kind kKind, class Group>
HOST_DEVICE_LONG void economize(Draft<kKind, Group>& draft, uint32_t salt) {
  const Model& model = draft.model;
  const Rules<kKind> rules{model};
  for (int number = 0, count = draft.copyCount; number < count; ++number) {
    Route& route = draft.copy(number);
    if (route.size == 0) continue;
    const auto carries = [&](int type) {
      const double* capacity = model.capacity + type * model.dimensions;
      for (int dimension = 0; dimension < rules.profiledDimensions(); ++dimension) {
        if (rules.loadAt(route, 0, dimension).peakAfter > capacity[dimension]) return false;
      }
      const double own = model.capacity[route.type * model.dimensions];
      return capacity[0] == kInfinity || (own < kInfinity && own - route.slack <= capacity[0]);
    };
    int cheapest = -1;
    double least = route.cost * (1 - 1e-12);
    for (int type = 0; type < model.typeCount; ++type) {
      const Vehicle& other = model.vehicles[type];
      if (other.family != model.vehicles[route.type].family) continue;
      const double cost =
          other.fixedCost + other.distanceCost * route.distance + other.durationCost * route.duration;
      if (cost >= least || !carries(type) || !draft.hasSpare(type)) continue;
      cheapest = type;
      least = cost;
    }
    const int index = cheapest < 0 ? -1 : draft.findEmpty(cheapest, salt);
    if (index < 0 || !splice(draft, index, Piece::head(route, 0), Piece::tail(route, 0))) continue;
    draft.group.once([&] {
      route.size = 0;
      route.cost = 0;
    });
  }
}

}  // namespace incumbent::routing
