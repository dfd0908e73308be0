// Finds the cheapest place for a task, and puts it there.
#pragma once

#include "routing/search/coupling.h"
#include "routing/search/insertion.h"

namespace incumbent::routing {

/// Where to look, beside the routes that the trial has already changed.
struct Scope {
  int neighbours;  ///< Beside this many of the nearest stops.
  bool ends;       ///< At the ends of all routes.
  bool everywhere;
  bool opens;       ///< In a vehicle that is not yet in use.
  bool heedsLinks;  ///< Whether a task that has no link is held to those of the stops that it delays.
  int shortlists = kShortlistsInTrial;
  int only = -1;         ///< If not negative: in this route, and no other.
  bool appends = false;  ///< There, only at the end.
};

template <Variant kVariant, class Group>
class Recreate {
 public:
  HOST_DEVICE Recreate(Overlay<kVariant, Group>& overlay, int task, Perturbation perturbation, double ceiling)
      : overlay_(overlay),
        group_(overlay.group),
        plan_(overlay.plan),
        task_(overlay.model.tasks[task]),
        salt_(uint32_t(perturbation.seed)),
        insertion_(overlay.model, task_, perturbation, ceiling) {}

  HOST_DEVICE_LONG Placement cheapest(Scope scope) {
    if constexpr (kVariant < Variant::kFull) return scan(scope), best();
    const Model& model = overlay_.model;
    const bool isLinked = model.uses.links && (model.terms[task_.first].linked ||
                                               model.terms[task_.first + task_.stops - 1].linked);
    if (model.uses.lags && model.terms[task_.first].related) insertion_.narrow(windowByLags());
    scope.everywhere |= isLinked && plan_.seedCount <= kMostScannedStops;
    if (const int index = routeOfGroup(overlay_, task_); index >= 0) {
      if (scope.only >= 0 && scope.only != index) return best();
      scope.only = index;
    }
    for (int page = 1;; ++page) {
      scan(scope);
      insertion_.followShortlist([&](int index) -> const Route& { return overlay_.routeAt(index); },
                                 [&](const Route& route, int index, const Sequence& changed) {
                                   return !(isLinked || (route.linked && scope.heedsLinks)) ||
                                          linkedCostOf(overlay_, &changed, index).added < kInfinity;
                                 });
      const Placement found = best();
      if (found.route >= 0 || page == scope.shortlists) return found;
      if (!group_.reduce(int(insertion_.shortlist.isFull()), [](int a, int b) { return a | b; }))
        return found;
      insertion_.shortlist.turnPage();
    }
  }

  /// False if the trial is to be given up.
  HOST_DEVICE_LONG bool place(Placement placement) {
    const int unused = placement.route - plan_.routeCount;
    const int index = unused < 0 ? placement.route : overlay_.findEmpty(unused, salt_);
    Route* const route = index < 0 ? nullptr : overlay_.take(index);
    if (!route) return false;
    if (kVariant >= Variant::kRich && (insertion_.isPair() || placement.reload != 0)) {
      const Sequence both = placement.applied(overlay_.model, *route, task_);
      if (!overlay_.insert(*route, placement.then, both.second) ||
          !overlay_.insert(*route, placement.after, both.first))
        return false;
    } else if (!overlay_.insert(*route, placement.after, task_.first)) {
      return false;
    }
    if constexpr (kVariant != Variant::kPlain) refresh<kVariant>(group_, overlay_.model, *route);
    return true;
  }

 private:
  HOST_DEVICE void scan(Scope scope) {
    if (scope.only >= 0) {
      const Route& route = overlay_.routeAt(scope.only);
      if (!insertion_.admits(route)) return;
      if (scope.appends) return insertion_.tryAfter(route, scope.only, route.size);
      return insertion_.tryThroughout(group_, route, scope.only);
    }
    for (int number = 0; number < overlay_.copyCount; ++number) {
      const Route& route = overlay_.copy(number);
      if (insertion_.admits(route)) insertion_.tryThroughout(group_, route, overlay_.originalOf(number));
    }
    const bool scansAll = plan_.routeCount <= kMostScannedRoutes;
    if (scope.everywhere || (insertion_.isPair() && scansAll)) {
      tryUnchangedRoutes(false);
    } else {
      tryBesideNeighbours(scope.neighbours);
      if (scansAll && scope.ends) tryUnchangedRoutes(true);
    }
    if (scope.opens) {
      group_.each(overlay_.model.typeCount, [&](int type) {
        const Route& unused = plan_.routes[plan_.routeCount + type];
        if (insertion_.admits(unused) && overlay_.hasSpare(type))
          insertion_.tryAfter(unused, plan_.routeCount + type, 0);
      });
    }
  }

  HOST_DEVICE Placement best() const {
    return group_.reduce(insertion_.best, [](Placement a, Placement b) { return b.beats(a) ? b : a; });
  }

  /// When the first stop can begin, by the earliest and latest times of the stops that it is tied to.
  HOST_DEVICE Window windowByLags() const {
    const Model& model = overlay_.model;
    const StopTerms& terms = model.terms[task_.first];
    Window window{-kInfinity, kInfinity};
    for (int k = 0; k < terms.lags; ++k) {
      const Lag& lag = model.lags[terms.firstLag + k];
      const Place place = overlay_.placeOf(lag.to == task_.first ? lag.from : lag.to);
      if (place.route < 0 || lag.toEnd) continue;
      const Route& route = overlay_.routeAt(place.route);
      const WindowSums& sums = Rules<kVariant>{model}.windowsAt(route, place.position);
      if (lag.to == task_.first) {
        const double work = Rules<kVariant>{model}.sequenceOf(route).work(place.position - 1);
        window.open = greater(window.open, sums.leave - (lag.fromEnd ? 0 : work) + lag.least);
      } else {
        const double work = lag.fromEnd ? model.stops[task_.first].service : 0;
        window.close = lesser(window.close, sums.latest - lag.least - work);
      }
    }
    return window;
  }

  HOST_DEVICE void tryBesideNeighbours(int count) {
    const int* neighbours = overlay_.model.neighboursOf(task_.first);
    group_.each(lesser(count, overlay_.model.neighbourCount), [&](int k) {
      const Place place = plan_.places[neighbours[k]];
      if (place.route < 0) return;
      const Route& route = plan_.routes[place.route];
      if (!insertion_.admits(route) || overlay_.numberOf(place.route) >= 0) return;
      for (int position = place.position - 1; position <= place.position; ++position)
        insertion_.tryAfter(route, place.route, position);
    });
  }

  HOST_DEVICE void tryUnchangedRoutes(bool endsOnly) {
    group_.each(plan_.routeCount, [&](int index) {
      const Route& route = plan_.routes[index];
      if (!insertion_.admits(route) || route.size == 0 || overlay_.numberOf(index) >= 0) return;
      if (!endsOnly) return insertion_.tryThroughout(SingleLane{}, route, index);
      for (int position = 0; position <= route.size; position += route.size)
        insertion_.tryAfter(route, index, position);
    });
  }

  Overlay<kVariant, Group>& overlay_;
  const Group& group_;
  const PlanView& plan_;
  const Task task_;
  const uint32_t salt_;
  Insertion<kVariant, Group::kLanes == 1 ? kListedAlone : kListedInWarp> insertion_;
};

}  // namespace incumbent::routing
