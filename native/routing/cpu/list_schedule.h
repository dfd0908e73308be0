// List scheduling: ranks routes by how soon a task could begin at their end.
#pragma once

#include <span>
#include <tuple>

#include "routing/cpu/host_plan.h"
#include "routing/search/coupling.h"

namespace incumbent::routing {

/// The first few, with one unused vehicle of each type among those ranked. Of equals, the nearest is first.
template <Variant kVariant>
std::vector<int> soonestRoutes(HostPlan<kVariant>& state, int task) {
  const Model& model = state.model;
  timeLinked(state.overlay(), state.plan);
  const int first = model.tasks[task].first;
  const auto endOf = [&](int stop) { return LinkedRoutes::startOf(stop) + model.stops[stop].service; };
  double ready = model.stops[first].span.open;
  for (const Lag& lag : std::span(model.lags + model.terms[first].firstLag, model.terms[first].lags)) {
    if (lag.to == first && state.plan.places[lag.from].route >= 0 && model.terms[lag.from].linked)
      ready = std::max(ready, lag.least + (lag.fromEnd ? endOf(lag.from) : LinkedRoutes::startOf(lag.from)));
  }
  std::vector<std::tuple<double, double, int>> offers;
  for (int index = 0; index < state.plan.routeCount; ++index) {
    const Route& route = state.plan.routes[index];
    if (!model.qualifies(route.type, model.tasks[task])) continue;
    if (route.size == 0 && index != state.overlay().findEmpty(route.type, 0)) continue;
    const Roads<kVariant> roads(model, route.type);
    const Visit& last = route.visits[route.size];
    const int here = model.stops[first].location;
    const double drive = roads.time(last.location, here, roads.distance(last.location, here));
    const double free = route.size > 0 && model.terms[last.stop].linked
                            ? endOf(last.stop)
                            : Rules<kVariant>{model}.windowsAt(route, route.size).leave;
    offers.emplace_back(std::max(ready, free + drive), drive, index);
  }
  std::ranges::sort(offers);
  offers.resize(std::min<size_t>(offers.size(), kMostScheduleTries));
  std::vector<int> routes;
  for (const auto& offer : offers) routes.push_back(std::get<2>(offer));
  return routes;
}

}  // namespace incumbent::routing
