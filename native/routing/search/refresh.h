// Works out all that a route keeps from its visits, and whether it is feasible.
#pragma once

#include "routing/search/group.h"
#include "routing/search/one_break_sums.h"
#include "routing/search/ordered_sums.h"

namespace incumbent::routing {

template <Variant kVariant, class Group>
class Refresh {
  static constexpr bool kFull = kVariant == Variant::kFull;

 public:
  HOST_DEVICE Refresh(const Group& group, const Model& model, Route& route)
      : group_(group),
        model_(model),
        rules_{model},
        roads_(model, route.type),
        vehicle_(model.vehicles[route.type]),
        target_(route),
        route_(route),
        last_(route.size + 1) {}

  HOST_DEVICE_LONG void run() {
    sumLegs();
    if (rules_.times()) sumWindows();
    if (Rules<kVariant>::kRich && model_.uses.durations) sumBusyTime();
    if (rules_.segments()) sumDurations();
    if constexpr (kFull) countReloads();
    sumLoads();

    Tally tally;
    if (kFull && model_.uses.followed && route_.size > 0) {
      const bool keeps = follow(rules_.sequenceOf(route_), tally);
      if (rules_.timetables()) route_.duration = keeps ? tally.duration : route_.busy;
      // Its true cost is not known, and a plan that has it must not seem to be the best.
      if (!keeps) route_.feasible = false, tally.cost = model_.bigM;
    }
    route_.feasible &= route_.slack >= 0 && route_.distance <= vehicle_.maxDistance &&
                       route_.duration <= vehicle_.maxDuration &&
                       route_.size - (kFull ? route_.reloads : 0) <= vehicle_.maxStops;
    route_.cost = vehicle_.costOf(route_.distance, route_.duration) + tally.cost;
    if (route_.size == 0) {
      route_.feasible = true;
      route_.cost = route_.duration = route_.busy = 0;
    }
    group_.once([&] { target_ = route_; });
  }

 private:
  HOST_DEVICE Visit& visit(int position) const { return route_.visits[position]; }
  HOST_DEVICE const Stop& stop(int position) const { return model_.stops[visit(position).stop]; }
  HOST_DEVICE bool isStop(int position) const { return position > 0 && position < last_; }
  HOST_DEVICE double workAt(int position) const {
    if (!rules_.timetables()) return stop(position).service;
    return model_.workAt(vehicle_, visit(position).stop, visit(position - 1).location);
  }
  HOST_DEVICE double service(int position) const { return isStop(position) ? workAt(position) : 0; }

  /// From this position to the next.
  HOST_DEVICE double drive(int position) const {
    if (route_.size == 0) return 0;
    return roads_.time(visit(position).location, visit(position + 1).location, visit(position).leg);
  }

  HOST_DEVICE double total(double own) const {
    return group_.reduce(own, [](double a, double b) { return a + b; });
  }

  HOST_DEVICE void sumLegs() {
    double distance = 0, demand = 0, forbidden = 0;
    group_.each(last_, [&](int position) {
      Visit& here = visit(position);
      if (here.leg == kUnmeasured)
        here.leg = route_.size == 0 ? 0 : roads_.distance(here.location, visit(position + 1).location);
      distance += roads_.length(here.leg);
      if (roads_.forbids(here.leg)) ++forbidden;
      if (position > 0) demand += stop(position).demand;
    });
    const int first = route_.type * model_.dimensions;
    route_.distance = total(distance);
    route_.slack = model_.capacity[first] - model_.carried[first] - total(demand);
    route_.feasible = !Rules<kVariant>::kRich || total(forbidden) == 0;
    route_.duration = route_.busy = 0;
  }

  HOST_DEVICE void sumWindows() {
    const auto sums = [&](int position) -> WindowSums& { return rules_.windowsAt(route_, position); };
    if (Rules<kVariant>::kRich && model_.uses.orderedSums) {
      const OrderedSums<kVariant> ordered(model_, route_);
      double late = 0;
      group_.each(2,
                  [&](int isBackward) { isBackward ? ordered.backward() : void(late = !ordered.forward()); });
      route_.feasible &= total(late) == 0;
      return;
    }
    const auto compose = [](TimeMap a, TimeMap b) { return join(a, b); };
    group_.scan(
        last_,
        [&](int position) -> TimeMap {
          if (position == 0) return {0, vehicle_.departure.open};
          const double work = workAt(position);
          return {drive(position - 1) + work, stop(position).span.open + work};
        },
        compose, [&](int position, TimeMap map) { sums(position).leave = map.floor; });
    double late = 0;
    group_.scan(
        last_,
        [&](int back) -> TimeMap {
          if (back == 0) return {0, -vehicle_.deadline};
          return {drive(last_ - back) + workAt(last_ - back), -stop(last_ - back).span.close};
        },
        compose,
        [&](int back, TimeMap map) {
          const int position = last_ - back;
          sums(position).latest = -map.floor;
          if (sums(position - 1).leave + drive(position - 1) > -map.floor) late = 1;
        });
    route_.feasible &= total(late) == 0;
    if (rules_.lateness()) group_.once([&] { OrderedSums<kVariant>(model_, route_).lateness(); });
    if (rules_.breaks()) sumBreak();
  }

  HOST_DEVICE void sumBreak() {
    if (vehicle_.breaks == 0)
      return group_.each(last_ + 1,
                         [&](int at) { *rules_.restedAt(route_, at) = rules_.windowsAt(route_, at); });
    route_.feasible &= sumOneBreak(
        group_, model_, route_,
        [&](int at) {
          return isStop(at) ? stop(at).span : Window{-kInfinity, kInfinity};
        },
        [&](int at) { return service(at); }, [&](int at) { return drive(at); });
  }

  HOST_DEVICE void sumBusyTime() {
    double busy = 0;
    group_.each(last_, [&](int position) { busy += service(position) + drive(position); });
    route_.busy = total(busy);
    for (int k = 0; k < vehicle_.breaks; ++k) {
      const Break& rest = Breaks{model_, vehicle_}[k];
      if (!rest.onlyIfWorking) route_.busy += rest.duration;
    }
  }

  HOST_DEVICE void sumDurations() {
    const auto own = [&](int position) {
      if (isStop(position)) return TimeSegment::of(stop(position).span, service(position));
      return TimeSegment::of(position == 0 ? vehicle_.departure : Window{-kInfinity, vehicle_.deadline}, 0);
    };
    group_.scan(
        last_ + 1,
        [&](int position) {
          return position == 0 ? own(0) : join(TimeSegment::driving(drive(position - 1)), own(position));
        },
        [](TimeSegment a, TimeSegment b) { return join(a, b); },
        [&](int position, TimeSegment sum) { rules_.durationsAt(route_, position).before = sum; });
    group_.scan(
        last_,
        [&](int back) {
          return back == 0 ? own(last_) : join(own(last_ - back), TimeSegment::driving(drive(last_ - back)));
        },
        [](TimeSegment later, TimeSegment earlier) { return join(earlier, later); },
        [&](int back, TimeSegment sum) { rules_.durationsAt(route_, last_ - back).after = sum; });
    route_.duration = rules_.durationsAt(route_, last_).before.duration;
  }

  HOST_DEVICE void countReloads() {
    double reloads = 0, linked = 0;
    if (model_.uses.reloads || model_.uses.links) {
      group_.each(route_.size, [&](int i) {
        reloads += model_.isReload(visit(i + 1).stop);
        linked += model_.terms[visit(i + 1).stop].linked;
      });
      reloads = total(reloads), linked = total(linked);
    }
    route_.reloads = int16_t(reloads), route_.linked = linked > 0;
    route_.feasible &= reloads < vehicle_.maxTrips;
  }

  HOST_DEVICE void sumLoads() {
    if (!rules_.reloads() || vehicle_.reloads == 0) {
      for (int dimension = 0; dimension < rules_.profiledDimensions(); ++dimension) sumLoad(dimension);
      return;
    }
    double over = 0;
    group_.each(model_.dimensions,
                [&](int dimension) { over += !OrderedSums<kVariant>(model_, route_).loads(dimension); });
    route_.feasible &= total(over) == 0;
    route_.slack = model_.capacity[route_.type * model_.dimensions];  // A new trip has all of it.
  }

  HOST_DEVICE void sumLoad(int dimension) {
    const auto sums = [&](int position) -> LoadSums& { return rules_.loadAt(route_, position, dimension); };
    const auto entry = [&](int position) {
      return size_t(visit(position).stop) * model_.dimensions + dimension;
    };
    const int ofType = route_.type * model_.dimensions + dimension;
    double own = 0;
    group_.each(route_.size, [&](int i) { own += model_.loaded[entry(i + 1)]; });
    const double first = model_.carried[ofType] + total(own);
    group_.scan(
        last_,
        [&](int position) { return LoadSegment::of(position ? model_.change[entry(position)] : first); },
        [](LoadSegment a, LoadSegment b) { return join(a, b); },
        [&](int position, LoadSegment sum) {
          sums(position).load = sum.net;
          sums(position).peakBefore = sum.peak;
        });
    group_.scan(
        last_, [&](int back) { return sums(last_ - 1 - back).load; },
        [](double a, double b) { return greater(a, b); },
        [&](int back, double peak) { sums(last_ - 1 - back).peakAfter = peak; });
    route_.feasible &= sums(0).peakAfter <= model_.capacity[ofType];
  }

  const Group& group_;
  const Model& model_;
  const Rules<kVariant> rules_;
  const Roads<kVariant> roads_;
  const Vehicle& vehicle_;
  Route& target_;
  Route route_;
  const int last_;
};

template <class Group>
HOST_DEVICE_ONCE void refreshFully(const Group& group, const Model& model, Route& route) {
  Refresh<Variant::kFull, Group>(group, model, route).run();
}

template <Variant kVariant, class Group>
HOST_DEVICE void refresh(const Group& group, const Model& model, Route& route) {
  if constexpr (kVariant == Variant::kFull)
    refreshFully(group, model, route);
  else
    Refresh<kVariant, Group>(group, model, route).run();
}

/// Gives a route these stops, for which it must have room.
template <Variant kVariant, class Group, class StopAt>
HOST_DEVICE void layOut(const Group& group, const Model& model, Route& route, int size, StopAt stopAt) {
  const Vehicle& vehicle = model.vehicles[route.type];
  group.each(size + 2, [&](int position) {
    const int stop = position == 0 || position > size ? -1 : stopAt(position - 1);
    const int location = stop >= 0 ? model.stops[stop].location : position == 0 ? vehicle.start : vehicle.end;
    route.visits[position] = {stop, location, kUnmeasured};
  });
  group.once([&] { route.size = size; });
  refresh<kVariant>(group, model, route);
}

}  // namespace incumbent::routing
