// Finds the cheapest place for a task, and puts it there.
#pragma once

#include "routing/search/draft.h"
#include "routing/search/insertion.h"

namespace incumbent::routing {

/// Where to look, beside the routes that the trial has already changed.
struct Reach {
  int neighbours;  ///< Beside this many of the nearest stops.
  bool ends;       ///< At the ends of all routes.
  bool everywhere;
  bool opens;  ///< In a vehicle that is not yet in use.
};

template <Kind kKind, class Group>
class Recreate {
  /// With more routes than this, going through them all costs more than it finds.
  static constexpr int kMostSurveyed = 256;

 public:
  HOST_DEVICE Recreate(Draft<kKind, Group>& draft, int task, Whims whims, double ceiling)
      : draft_(draft),
        group_(draft.group),
        plan_(draft.plan),
        task_(draft.model.tasks[task]),
        salt_(uint32_t(whims.seed)),
        insertion_(draft.model, task_, whims, ceiling) {}

  HOST_DEVICE_LONG Placement cheapest(Reach reach) {
    for (int number = 0; number < draft_.copyCount; ++number) {
      const Route& route = draft_.copy(number);
      if (insertion_.admits(route)) insertion_.tryThroughout(group_, route, draft_.originalOf(number));
    }
    const bool surveys = plan_.routeCount <= kMostSurveyed;
    if (reach.everywhere || (insertion_.isPair() && surveys)) {
      tryUnchangedRoutes(false);
    } else {
      tryBesideNeighbours(reach.neighbours);
      if (surveys && reach.ends) tryUnchangedRoutes(true);
    }
    if (reach.opens) {
      group_.each(draft_.model.typeCount, [&](int type) {
        const Route& blank = plan_.routes[plan_.routeCount + type];
        if (insertion_.admits(blank) && draft_.hasSpare(type))
          insertion_.tryAfter(blank, plan_.routeCount + type, 0);
      });
    }
    return group_.reduce(insertion_.best, [](Placement a, Placement b) { return b.beats(a) ? b : a; });
  }

  /// False if the trial is to be given up.
  HOST_DEVICE_LONG bool place(Placement placement) {
    const int blank = placement.route - plan_.routeCount;
    const int index = blank < 0 ? placement.route : draft_.findEmpty(blank, salt_);
    Route* const route = index < 0 ? nullptr : draft_.take(index);
    if (!route) return false;
    for (int k = insertion_.isPair(); k >= 0; --k) {
      if (!draft_.insert(*route, k ? placement.then : placement.after, task_.first + k)) return false;
    }
    if constexpr (kKind != Kind::kPlain) refresh<kKind>(group_, draft_.model, *route);
    return true;
  }

 private:
  HOST_DEVICE void tryBesideNeighbours(int count) {
    const int* neighbours = draft_.model.neighboursOf(task_.first);
    group_.each(lesser(count, draft_.model.neighbourCount), [&](int k) {
      const Place place = plan_.places[neighbours[k]];
      if (place.route < 0) return;
      const Route& route = plan_.routes[place.route];
      if (!insertion_.admits(route) || draft_.numberOf(place.route) >= 0) return;
      for (int position = place.position - 1; position <= place.position; ++position)
        insertion_.tryAfter(route, place.route, position);
    });
  }

  HOST_DEVICE void tryUnchangedRoutes(bool endsOnly) {
    group_.each(plan_.routeCount, [&](int index) {
      const Route& route = plan_.routes[index];
      if (!insertion_.admits(route) || route.size == 0 || draft_.numberOf(index) >= 0) return;
      if (!endsOnly) return insertion_.tryThroughout(Solo{}, route, index);
      for (int position = 0; position <= route.size; position += route.size)
        insertion_.tryAfter(route, index, position);
    });
  }

  Draft<kKind, Group>& draft_;
  const Group& group_;
  const PlanView& plan_;
  const Task task_;
  const uint32_t salt_;
  Insertion<kKind> insertion_;
};

}  // namespace incumbent::routing
