// Removes strings of stops near one another (Christiaens and Vanden Berghe 2020), sometimes after a cross.
#pragma once

#include "routing/search/cross.h"
#include "runtime/random.h"

namespace incumbent::routing {

template <Variant kVariant, class Group>
class Ruin {
  static constexpr bool kFull = kVariant == Variant::kFull;

 public:
  HOST_DEVICE Ruin(Overlay<kVariant, Group>& overlay, const TrialParams& params, Random& random)
      : overlay_(overlay), model_(overlay.model), plan_(overlay.plan), params_(params), random_(random) {}

  /// False if the trial is to be given up.
  HOST_DEVICE_LONG bool run() {
    const bool takesUnserved =
        plan_.unservedCount > 0 && (params_.repair || random_.below(kUnservedOneIn) == 0);
    const int seed = pickSeed(takesUnserved && random_.below(2) == 0);
    if (random_.fraction() < params_.crossRate && !cross(seed)) return false;
    const double mostStrings = 4 * params_.removals / (1 + params_.longestString) - 1;
    const int strings = int(1 + random_.fraction() * greater(1.0, mostStrings));
    int optional = 1 + random_.below(kMostOptional);

    const int* neighbours = model_.neighboursOf(seed);
    const auto stopAt = [&](int k) { return k == 0 ? seed : neighbours[k - 1]; };
    const auto isUntouched = [&](int k) {
      const int route = plan_.places[stopAt(k)].route;
      return route >= 0 ? overlay_.numberOf(route) < 0 : route == kAbsent && optional > 0;
    };
    const int count = model_.neighbourCount + 1;
    const auto wantsMore = [&] {
      return overlay_.copyCount < strings && overlay_.pendingCount < params_.mostRemovals;
    };
    for (int k = 0; wantsMore() && (k = overlay_.group.find(k, count, isUntouched)) < count; ++k) {
      const Place place = plan_.places[stopAt(k)];
      if (place.route == kAbsent) {
        --optional;
        overlay_.addAbsent(model_.stops[stopAt(k)].task);
      } else if (Route* route = overlay_.take(place.route); !route || !cutString(*route, place.position)) {
        return false;
      }
    }
    if (kFull && model_.uses.links && random_.below(2) == 0 && !cutAtPartner()) return false;
    if (takesUnserved) takeUpUnserved();
    return !(kFull && takesUnserved && model_.uses.groups) || cutAtGroup();
  }

 private:
  HOST_DEVICE int pickSeed(bool unserved) {
    if (unserved) return model_.tasks[plan_.unserved[random_.below(plan_.unservedCount)]].first;
    return plan_.seeds[random_.below(plan_.seedCount)];
  }

  HOST_DEVICE void takeUpUnserved() {
    const int first = random_.below(plan_.unservedCount);
    for (int k = 0; k < lesser(plan_.unservedCount, kMostUnserved); ++k) {
      const int task = plan_.unserved[(first + k) % plan_.unservedCount];
      if (plan_.places[model_.tasks[task].first].route == kAbsent) overlay_.addAbsent(task);
    }
  }

  /// Removes a string through a position, perhaps sparing some stops in its middle.
  HOST_DEVICE_LONG bool cutString(Route& route, int position) {
    const Vehicle& vehicle = model_.vehicles[route.type];
    const int free = route.size - vehicle.locked;
    if (free > 0) {
      int length = int(1 + random_.fraction() * lesser(double(free), params_.longestString)), spared = 0;
      length = greater(1, lesser(length, params_.mostRemovals - overlay_.pendingCount));
      const bool paysToEmpty = model_.fewestVehicles || vehicle.fixedCost > 0;
      if (paysToEmpty && overlay_.copyCount == 1 && free <= kLongestDissolved &&
          random_.below(kDissolveOneIn) == 0)
        length = free;
      length = lesser(length, free);
      if (length > 1 && length < free && random_.below(2) == 0) {
        spared = lesser(free - length, 1 + int(-kMeanSpared * logf(1 - float(random_.fraction()) * 0.999f)));
      }
      const int span = length + spared;
      const int lowest = greater(vehicle.locked + 1, lesser(position, route.size) - span + 1);
      const int highest = greater(lowest, lesser(position, route.size - span + 1));
      const int first = lowest + random_.below(highest - lowest + 1);
      const int gap = first + 1 + (spared ? random_.below(length - 1) : 0);
      const int earlier = overlay_.pendingCount;
      if (!overlay_.remove(route, first, span, length,
                           [&](int at) { return at < gap || at >= gap + spared; }))
        return false;
      if (kFull && model_.uses.groups && random_.below(2) == 0) removeGroups(route, earlier);
      overlay_.dropReloads(route);
      if (Rules<kVariant>{model_}.reloads() && random_.below(kMergeTripsOneIn) == 0)
        return mergeTrips(route, first);
    }
    refresh<kVariant>(overlay_.group, model_, route);
    return true;
  }

  /// Removes the tasks that must share a vehicle with those pending from `first` on, so that all may move.
  HOST_DEVICE void removeGroups(Route& route, int first) {
    const int end = overlay_.pendingCount;
    const auto isMember = [&](int position) {
      const int task = model_.stops[route.visits[position].stop].task;
      for (int number = first; task >= 0 && model_.tasks[task].group >= 0 && number < end; ++number) {
        if (model_.tasks[overlay_.pending(number).task].group == model_.tasks[task].group) return true;
      }
      return false;
    };
    int count = 0;
    for (int position = 1; position <= route.size; ++position) count += isMember(position);
    if (count > 0) overlay_.remove(route, 1, route.size, count, isMember);
  }

  /// Does without the reload nearest to a position, if the route is then feasible, and refreshes it.
  HOST_DEVICE bool mergeTrips(Route& route, int position) {
    int nearest = -1;
    for (int at = 1; at <= route.size; ++at) {
      if (model_.isReload(route.visits[at].stop) && (nearest < 0 || at - position < position - nearest))
        nearest = at;
    }
    if (nearest > 0) {
      const int stop = route.visits[nearest].stop;
      overlay_.dropReloads(route, nearest);
      refresh<kVariant>(overlay_.group, model_, route);
      if (route.feasible) return true;
      if (!overlay_.insert(route, nearest - 1, stop)) return false;
    }
    refresh<kVariant>(overlay_.group, model_, route);
    return true;
  }

  /// Cuts a string at a stop of another route that a pending task is tied to, so that both may move in time.
  HOST_DEVICE bool cutAtPartner() {
    for (int number = 0; number < overlay_.pendingCount; ++number) {
      const int stop = model_.tasks[overlay_.pending(number).task].first;
      const StopTerms& terms = model_.terms[stop];
      if (!terms.linked) continue;
      const Lag& lag = model_.lags[terms.firstLag + random_.below(terms.lags)];
      const Place place = plan_.places[lag.from == stop ? lag.to : lag.from];
      if (place.route < 0 || overlay_.numberOf(place.route) >= 0) continue;
      Route* const route = overlay_.take(place.route);
      return route && cutString(*route, place.position);
    }
    return true;
  }

  /// Cuts a string from the only route that an unserved task can go to, since its group is there.
  HOST_DEVICE bool cutAtGroup() {
    for (int number = 0; number < overlay_.pendingCount; ++number) {
      const Pending pending = overlay_.pending(number);
      const int index = pending.wasAbsent ? routeOfGroup(overlay_, model_.tasks[pending.task]) : kAbsent;
      if (index < 0 || overlay_.numberOf(index) >= 0) continue;
      Route* const route = overlay_.take(index);
      return route && cutString(*route, 1 + random_.below(route->size));
    }
    return true;
  }

  /// Joins the seed to a neighbour in another route, or gives its route another vehicle.
  HOST_DEVICE_LONG bool cross(int seed) {
    Place one = plan_.places[seed], other{kAbsent, 0};
    if (one.route < 0) return true;
    const Route& a = plan_.routes[one.route];
    if (model_.typeCount > 1 && random_.below(2) == 0) {
      other.route = routeOfAnotherType(a.type);
      one.position = 0;
    } else if (!Rules<kVariant>{model_}.shipments()) {
      const int* neighbours = model_.neighboursOf(seed);
      const int k = overlay_.group.find(random_.below(kCrossNeighbours), model_.neighbourCount, [&](int i) {
        const int route = plan_.places[neighbours[i]].route;
        return route >= 0 && route != one.route;
      });
      if (k < model_.neighbourCount) other = plan_.places[neighbours[k]];
    }
    if (other.route < 0) return true;

    const Route& b = plan_.routes[other.route];
    const bool reverses =
        one.position > 0 && kVariant == Variant::kPlain && model_.symmetric && random_.below(2) == 0;
    if (one.position > 0 && !reverses) --other.position;
    if (one.position < model_.vehicles[a.type].locked || other.position < model_.vehicles[b.type].locked)
      return true;
    if (partsGroup(overlay_, a, one.position) || partsGroup(overlay_, b, other.position)) return true;
    const Piece headA = Piece::head(a, one.position), tailA = Piece::tail(a, one.position);
    const Piece headB = Piece::head(b, other.position), tailB = Piece::tail(b, other.position);
    for (int side = 0; side < 2; ++side) {
      const Piece front = side == 0 ? headA : reverses ? tailA.backward() : headB;
      const Piece back = side == 0 ? (reverses ? headB.backward() : tailB) : reverses ? tailB : tailA;
      Route* route = splice(overlay_, side == 0 ? one.route : other.route, front, back);
      if (!route) return false;
      // The first cut is at the join. More follow until the route is feasible again.
      for (int cuts = 0; cuts == 0 ? !route->feasible || random_.below(2) : !route->feasible; ++cuts) {
        const int position = cuts == 0 && one.position > 0 ? front.count : 1 + random_.below(route->size + 1);
        if (cuts == kMostCrossCuts || !cutString(*route, position)) return false;
      }
    }
    return true;
  }

  /// An empty route if that type has one, or else one in use.
  HOST_DEVICE int routeOfAnotherType(int own) {
    const int type = (own + 1 + random_.below(model_.typeCount - 1)) % model_.typeCount;
    const int first = plan_.firstOfType[type], count = plan_.firstOfType[type + 1] - first;
    if (count == 0) return kAbsent;
    const int empty =
        random_.below(kUsedRouteOneIn) ? overlay_.findEmpty(type, uint32_t(random_.next())) : -1;
    return empty >= 0 ? empty : first + random_.below(count);
  }

  Overlay<kVariant, Group>& overlay_;
  const Model& model_;
  const PlanView& plan_;
  const TrialParams& params_;
  Random& random_;
};

}  // namespace incumbent::routing
