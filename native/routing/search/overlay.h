// A trial's private copies of the routes that it changes. The plan itself is only read.
#pragma once

#include "routing/search/plan.h"

namespace incumbent::routing {

/// A task that the trial is to place.
struct Pending {
  int task;
  bool wasAbsent, placed;
};

/// The part of an overlay whose size is fixed.
struct alignas(16) ScratchHeader {
  Route copies[kMostCopies];
  int originals[kMostCopies];
  Pending pending[kMostPending];
  float keys[kMostPending];
  uint8_t order[kMostPending];
};

/// The memory of an overlay: a header, then visits, then their sums.
struct Scratch {
  ScratchHeader* header;
  int positions;

  HOST_DEVICE static size_t bytes(int positions, int width) {
    return (sizeof(ScratchHeader) + positions * (sizeof(Visit) + width * sizeof(double)) + 15) / 16 * 16;
  }
  HOST_DEVICE Visit* visits() const { return reinterpret_cast<Visit*>(header + 1); }
  HOST_DEVICE double* sums() const { return reinterpret_cast<double*>(visits() + positions); }
};

/// A call that returns false or null has run out of scratch memory, and the trial is then given up.
template <Variant kVariant, class Group>
struct Overlay {
  const Group& group;
  const Model& model;
  const PlanView& plan;
  const Scratch scratch;
  int copyCount = 0, pendingCount = 0;
  int positionsUsed = 0;
  uint64_t copiedBits = 0;  ///< Rules most routes out without a search.

  HOST_DEVICE Route& copy(int number) const { return scratch.header->copies[number]; }
  HOST_DEVICE int originalOf(int number) const { return scratch.header->originals[number]; }
  HOST_DEVICE Pending& pending(int number) const { return scratch.header->pending[number]; }

  /// The number of a route's copy, or -1.
  HOST_DEVICE int numberOf(int index) const {
    if (!(copiedBits >> (index & 63) & 1)) return -1;
    int number = copyCount - 1;
    while (number >= 0 && originalOf(number) != index) --number;
    return number;
  }

  /// A route as the trial has it.
  HOST_DEVICE const Route& routeAt(int index) const {
    const int number = numberOf(index);
    return number >= 0 ? copy(number) : plan.routes[index];
  }

  /// Where a stop is, as the trial has it.
  HOST_DEVICE Place placeOf(int stop) const {
    const Place place = plan.places[stop];
    if (place.route >= 0 && numberOf(place.route) < 0) return place;
    for (int number = 0; number < copyCount; ++number) {
      for (int position = 1; position <= copy(number).size; ++position) {
        if (copy(number).visits[position].stop == stop) return {originalOf(number), position};
      }
    }
    return {kAbsent, 0};
  }

  /// Begins a copy that is to hold `size` stops. The caller writes its visits.
  HOST_DEVICE Route* reserve(int index, int size) {
    Route route = plan.routes[index];
    route.size = size;
    if (copyCount == kMostCopies || !allocate(route)) return nullptr;
    group.once([&] {
      copy(copyCount) = route;
      scratch.header->originals[copyCount] = index;
    });
    copiedBits |= uint64_t(1) << (index & 63);
    return &copy(copyCount++);
  }

  /// A route's copy. A new one has no sums until it is refreshed.
  HOST_DEVICE Route* take(int index) {
    if (const int number = numberOf(index); number >= 0) return &copy(number);
    const Route& original = plan.routes[index];
    Route* const route = reserve(index, original.size);
    if (route) copyVisits(route->visits, original.visits, original.size + 2);
    return route;
  }

  /// A route of this type that is empty and has no copy, or -1. `salt` spreads trials over those there are.
  HOST_DEVICE int findEmpty(int type, uint32_t salt) const {
    const int end = plan.firstOfType[type + 1], count = end - plan.firstOfType[type];
    if (plan.spare[type] == 0) return -1;
    const auto indexAt = [&](int k) { return end - 1 - (k + int(salt % kSpareRoutes)) % count; };
    const int found = group.find(
        0, count, [&](int k) { return plan.routes[indexAt(k)].size == 0 && numberOf(indexAt(k)) < 0; });
    return found < count ? indexAt(found) : -1;
  }

  HOST_DEVICE bool hasSpare(int type) const {
    int left = plan.spare[type];
    for (int number = 0; number < copyCount && left > 0 && left <= copyCount; ++number)
      left -= copy(number).type == type && plan.routes[originalOf(number)].size == 0;
    return left > 0;
  }

  HOST_DEVICE void addAbsent(int task) {
    if (pendingCount == kMostPending || group.find(0, pendingCount, isTask(task)) < pendingCount) return;
    group.once([&] { pending(pendingCount) = {task, true, false}; });
    ++pendingCount;
  }

  /// Takes the stops at positions that `chosen` passes out of a copy, with the other halves of their
  /// shipments. All lie among the `count` from `first` on. Reloads stay. The copy then needs a refresh.
  template <class Chosen>
  HOST_DEVICE bool remove(Route& route, int first, int count, int chosenCount, Chosen isChosen) {
    if (pendingCount + chosenCount > kMostPending) return false;
    Visit* const visits = route.visits;
    const int size = route.size, earlier = pendingCount;
    const bool pairs = Rules<kVariant>{model}.shipments();
    const auto chosen = [&](int position) {
      return isChosen(position) && !(kVariant == Variant::kFull && model.isReload(visits[position].stop));
    };
    const auto taskAt = [&](int position) { return model.stops[visits[position].stop].task; };
    const auto repeats = [&](int position) {
      for (int other = first; other < position; ++other) {
        if (chosen(other) && taskAt(other) == taskAt(position)) return true;
      }
      return false;
    };
    pendingCount += group.gather(
        &pending(earlier), count,
        [&](int i) {
          return Pending{taskAt(first + i), false, false};
        },
        [&](int i) { return chosen(first + i) && !(pairs && repeats(first + i)); });

    const auto goes = [&](int position) {
      if (!pairs) return position >= first && position < first + count && chosen(position);
      if (position == 0 || position > size) return false;
      for (int number = earlier; number < pendingCount; ++number) {
        if (pending(number).task == taskAt(position)) return true;
      }
      return false;
    };
    const int from = pairs ? 0 : first - 1;
    const int kept = group.gather(
        visits + from, size + 2 - from,
        [&](int i) {
          Visit visit = visits[from + i];
          if (goes(from + i + 1)) visit.leg = kUnmeasured;
          return visit;
        },
        [&](int i) { return !goes(from + i); });
    group.once([&] { route.size = from + kept - 2; });
    return true;
  }

  /// Takes out the reload at a position, if one is given, and those that serve no purpose. The copy then
  /// needs a refresh.
  HOST_DEVICE void dropReloads(Route& route, int unwanted = -1) const {
    if (!Rules<kVariant>{model}.reloads()) return;
    const Vehicle& vehicle = model.vehicles[route.type];
    bool startsAfresh = vehicle.canLoad && vehicle.departure.open < vehicle.departure.close;
    for (int at = 0; at < model.dimensions; ++at)
      startsAfresh &= model.carried[route.type * model.dimensions + at] == 0;
    group.once([&] {
      Visit* const visits = route.visits;
      int kept = 0;
      for (int at = 1; at <= route.size + 1; ++at) {
        const bool isIdle = model.isReload(visits[at].stop) &&
                            (at == unwanted || at == route.size || model.isReload(visits[at + 1].stop) ||
                             (kept == 0 && startsAfresh && visits[at].location == vehicle.start));
        isIdle ? void(visits[kept].leg = kUnmeasured) : void(visits[++kept] = visits[at]);
      }
      route.size = kept - 1;
    });
  }

  /// Puts a stop after a position of a copy, which then needs a refresh unless the problem is plain.
  HOST_DEVICE bool insert(Route& route, int position, int stop) {
    Route changed = route;
    if (changed.size == changed.room) {
      if (!allocate(changed)) return false;
      copyVisits(changed.visits, route.visits, route.size + 2);
    }
    const Roads<kVariant> roads(model, changed.type);
    const Vehicle& vehicle = model.vehicles[changed.type];
    const Visit before = changed.visits[position];
    const int here = model.stops[stop].location;
    const double in = roads.distanceInto(before.location, here);
    const double out = roads.distance(here, changed.visits[position + 1].location);
    group.shift(changed.visits + position + 1, changed.size + 1 - position);
    ++changed.size;
    if constexpr (kVariant == Variant::kPlain) {
      changed.slack -= model.stops[stop].demand;
      changed.distance += in + out - before.leg;
      changed.cost = vehicle.fixedCost + vehicle.distanceCost * changed.distance;
      changed.feasible =
          changed.slack >= 0 && changed.distance <= vehicle.maxDistance && changed.size <= vehicle.maxStops;
    }
    group.once([&] {
      changed.visits[position].leg = in;
      changed.visits[position + 1] = {stop, here, out};
      route = changed;
    });
    return true;
  }

 private:
  HOST_DEVICE auto isTask(int task) const {
    return [this, task](int number) { return pending(number).task == task; };
  }

  HOST_DEVICE bool allocate(Route& route) {
    route.room = route.size + kCopyMargin;
    if (positionsUsed + route.room + 2 > scratch.positions) return false;
    route.visits = scratch.visits() + positionsUsed;
    route.sums = scratch.sums() + size_t(positionsUsed) * Rules<kVariant>{model}.width();
    positionsUsed += route.room + 2;
    return true;
  }

  HOST_DEVICE void copyVisits(Visit* target, const Visit* source, int count) const {
    group.each(count, [&](int position) { target[position] = source[position]; });
  }
};

/// The route of a task that this one must share its vehicle with, or a negative number.
template <Variant kVariant, class Group>
HOST_DEVICE int routeOfGroup(const Overlay<kVariant, Group>& overlay, const Task& task) {
  if (task.group < 0) return kAbsent;
  const Task* const tasks = overlay.model.tasks;
  for (int other = task.nextInGroup; tasks[other].first != task.first; other = tasks[other].nextInGroup) {
    if (const int index = overlay.placeOf(tasks[other].first).route; index >= 0) return index;
  }
  return kAbsent;
}

}  // namespace incumbent::routing
