// Prices the insertion of one task, and keeps the cheapest that a lane has seen.
#pragma once

#include "routing/search/route.h"
#include "runtime/random.h"

namespace incumbent::routing {

struct Placement {
  double cost;
  int route;  ///< Negative if there is none.
  int after;  ///< The position that the first stop follows.
  int then;   ///< The same for a delivery, counted without its pickup.
  /// 0, or a new reload beside a single stop: `k` for reload `k - 1` before it, and `-k` for that after it.
  int reload = 0;

  /// A total order, so that the winner does not depend on how lanes share the work.
  HOST_DEVICE bool beats(const Placement& other) const {
    if (cost != other.cost) return cost < other.cost;
    if ((reload != 0) != (other.reload != 0)) return reload == 0;
    if (route != other.route) return route < other.route;
    if (after != other.after) return after < other.after;
    return then != other.then ? then < other.then : reload < other.reload;
  }

  /// A route as it would be with the task there.
  HOST_DEVICE Sequence applied(const Model& model, const Route& route, const Task& task) const {
    const int type = route.type, size = route.size;
    if (task.stops == 2)
      return {model, type, route.visits, size + 2, after, task.first, then + 1, task.first + 1};
    if (reload == 0) return {model, type, route.visits, size + 1, after, task.first};
    const int stop = model.vehicles[type].firstReload + greater(reload, -reload) - 1;
    return {model,        type,
            route.visits, size + 2,
            after,        reload > 0 ? stop : task.first,
            after + 1,    reload > 0 ? task.first : stop};
  }
};

/// How far an insertion departs from the plain greedy choice.
struct Perturbation {
  uint64_t seed;
  double blink;           ///< The chance that a place is overlooked.
  double fixedCostShare;  ///< The share of its fixed cost that an unused vehicle is charged.
  bool allowsForbidden;   ///< It may use forbidden arcs, in the hope that later insertions replace them.
  double longest = 0;     ///< With a cost of balance: the duration from which that is charged.
};

template <Variant kVariant>
class Insertion {
  static constexpr bool kRich = kVariant >= Variant::kRich, kFull = kVariant == Variant::kFull;

 public:
  /// Only what costs less than `ceiling` is of interest.
  HOST_DEVICE Insertion(const Model& model, const Task& task, Perturbation perturbation, double ceiling)
      : best{ceiling, -1, 0, 0},
        model_(model),
        rules_{model},
        task_(task),
        stop_(model.stops[task.first]),
        perturbation_(perturbation) {}

  HOST_DEVICE bool isPair() const { return kRich && task_.stops == 2; }

  /// What holds for all positions alike.
  HOST_DEVICE bool admits(const Route& route) const {
    const int stops = route.size - (kFull ? route.reloads : 0);
    return stop_.demand <= route.slack && stops + task_.stops <= model_.vehicles[route.type].maxStops &&
           model_.qualifies(route.type, task_);
  }

  /// Tries the task's first stop after a position of a route that admits it.
  HOST_DEVICE void tryAfter(const Route& route, int index, int position) {
    if (kRich && position < model_.vehicles[route.type].locked) return;
    if (rules_.times()) {
      if ((rules_.windowsAt(route, position).leave > stop_.span.close) |
          (rules_.windowsAt(route, position + 1).latest < stop_.span.open + stop_.service))
        return;
    }
    if (isPair()) {
      tryPair(route, index, position);
    } else {
      trySingle(route, index, position);
      if (rules_.reloads()) tryWithReloads(route, index, position);
    }
  }

  /// Leaves the first stop only the part of its windows that lies in this one.
  HOST_DEVICE void narrow(Window window) {
    stop_.span = {greater(stop_.span.open, window.open), lesser(stop_.span.close, window.close)};
  }

  /// Tries it after every position, which `lanes` share out.
  template <class Group>
  HOST_DEVICE void tryThroughout(const Group& lanes, const Route& route, int index) {
    int first = 0, end = route.size + 1;
    if (rules_.times()) {
      const Route sums = route;
      const double soonest = stop_.span.open + stop_.service, last = stop_.span.close;
      first = countLeading(end, [&](int at) { return rules_.windowsAt(sums, at + 1).latest < soonest; });
      end = countLeading(end, [&](int at) { return rules_.windowsAt(sums, at).leave <= last; });
    }
    const Roads<kVariant> roads(model_, route.type);
    if (!roads.profile.distance || route.size == 0 || (kRich && model_.uses.forbiddenArcs))
      return lanes.each(end - first, [&](int i) { tryAfter(route, index, first + i); });

    // Most positions are too costly, and this is the loop in which a search spends most of its time.
    const IncidentArcs arcs = roads.arcsAt(stop_.location);
    const Visit* const visits = route.visits + first;
    const double rate = model_.vehicles[route.type].distanceCost, saved = mostSavedOnWaiting(route);
    const auto lengthOf = [](const double* lengths, size_t stride, int location) {
      return kRich && location < 0 ? 0 : lengths[location * stride];
    };
    double least = best.cost;
    lanes.each(end - first, [&](int i) {
      const double detour = lengthOf(arcs.in, arcs.inStride, visits[i].location) +
                            lengthOf(arcs.out, 1, visits[i + 1].location) - visits[i].leg;
      if (rate * detour - saved > least) return;
      tryOutOfLine(route, index, first + i);
      least = best.cost;
    });
  }

  Placement best;
  Placement floor{-kInfinity, -1, 0, 0};  ///< In the full variant, only what this beats is of interest.

 private:
  HOST_DEVICE_APART void tryOutOfLine(const Route& route, int index, int position) {
    tryAfter(route, index, position);
  }

  /// How many of `count` indices pass, where those that do come first.
  template <class Test>
  HOST_DEVICE static int countLeading(int count, Test test) {
    int passed = 0;
    for (; count > 1; count -= count / 2) passed += test(passed + count / 2 - 1) ? count / 2 : 0;
    return passed + test(passed);
  }

  /// What a change of arcs adds.
  struct Detour {
    double distance;
    int forbidden;  ///< The number of forbidden arcs.

    HOST_DEVICE static Detour of(double in, double out, double replaced) {
      using Arcs = Roads<kVariant>;
      return {Arcs::length(in) + Arcs::length(out) - Arcs::length(replaced),
              Arcs::forbids(in) + Arcs::forbids(out) - Arcs::forbids(replaced)};
    }
  };

  /// All but the cost of time.
  HOST_DEVICE double priceOf(const Route& route, Detour detour) const {
    const Vehicle& vehicle = model_.vehicles[route.type];
    double cost = vehicle.distanceCost * detour.distance;
    if (route.size == 0)
      cost += perturbation_.fixedCostShare * vehicle.fixedCost + (model_.fewestVehicles ? model_.bigM : 0);
    if (kRich && detour.forbidden != 0)
      cost += detour.forbidden < 0 || perturbation_.allowsForbidden ? 2 * model_.bigM * detour.forbidden
                                                                    : kInfinity;
    return cost;
  }

  HOST_DEVICE double mostSavedOnWaiting(const Route& route) const {
    if (!kRich || !model_.uses.durations) return 0;
    // An insertion that replaces a penalized arc saves driving too.
    const double kept = model_.uses.penalizedArcs ? 0 : route.busy;
    const Vehicle& vehicle = model_.vehicles[route.type];
    return (vehicle.durationCost + vehicle.overtimeCost) * (route.duration - kept);
  }

  /// Whether a price is beaten whatever the route's duration comes to.
  HOST_DEVICE bool isBeaten(const Route& route, double price) const {
    return price - mostSavedOnWaiting(route) > best.cost;
  }

  HOST_DEVICE bool fitsLoad(const Route& route, int position) const {
    for (int dimension = 0; dimension < rules_.profiledDimensions(); ++dimension) {
      const size_t entry = size_t(task_.first) * model_.dimensions + dimension;
      const double capacity = model_.capacity[route.type * model_.dimensions + dimension];
      const LoadSums& sums = rules_.loadAt(route, position, dimension);
      if (isPair() ? sums.load + model_.change[entry] > capacity
                   : !sums.admits(model_.loaded[entry], model_.change[entry], capacity))
        return false;
    }
    return true;
  }

  /// Considers a placement that the sums allow. `duration` counts only where segments are kept. Unless the
  /// sums have `decided`, the route is followed.
  HOST_DEVICE void consider(const Route& route, Placement placement, Detour detour, double duration,
                            bool decided) {
    const Vehicle& vehicle = model_.vehicles[route.type];
    if (route.distance + detour.distance > vehicle.maxDistance) return;
    const uint64_t place =
        (uint64_t(placement.route) << 40) + (uint64_t(placement.then) << 20) + placement.after;
    if (fraction(mix(perturbation_.seed, place)) < perturbation_.blink) return;
    if (kFull && (model_.uses.followed || !decided)) {
      Tally tally;
      if (!follow(placement.applied(model_, route, task_), tally)) return;
      if (rules_.timetables()) duration = tally.duration;
      const double before = route.size > 0 ? route.cost - vehicle.costOf(route.distance, route.duration) : 0;
      placement.cost += tally.cost - before;
    }
    if (kRich && model_.uses.durations) {
      if (duration > vehicle.maxDuration) return;
      placement.cost += vehicle.timeCost(duration) - vehicle.timeCost(route.duration);
      if (kFull) placement.cost += model_.balanceCost * greater(0.0, duration - perturbation_.longest);
    }
    if (placement.beats(best) && (!kFull || floor.beats(placement))) best = placement;
  }

  /// The least that the task's first stop adds to what constraints charge, if it is reached at this time.
  HOST_DEVICE double leastCharge(const Route& route, double arrival) const {
    if (!kFull || !model_.uses.followed) return 0;
    const StopTerms& terms = model_.terms[task_.first];
    return terms.lateCost * greater(0.0, arrival - terms.due) +
           ChangeCost::of(model_, route.type, task_.first) +
           model_.vehicles[route.type].serviceCost * stop_.service;
  }

  /// Whether the sums of a timetable allow the stop after a position. They may clear `decided`.
  HOST_DEVICE bool fitsTimetable(const Route& route, int position, double driveIn, double driveOut,
                                 bool& decided) const {
    const Vehicle& vehicle = model_.vehicles[route.type];
    const Visit &before = route.visits[position], &next = route.visits[position + 1];
    double loaded = -kInfinity, eased = 0;
    if (rules_.releases()) {
      const TripSums& trip = rules_.tripAt(route, position);
      const double release = model_.terms[task_.first].release;
      if (release > trip.latest) return false;
      loaded = release + trip.busy;
    }
    if (model_.uses.setups && next.stop >= 0) {
      eased = model_.workAt(vehicle, next.stop, before.location) -
              model_.workAt(vehicle, next.stop, stop_.location);
      decided = eased == 0;
    }
    const double work = model_.workAt(vehicle, task_.first, before.location);
    const WindowSums *from = rules_.restedAt(route, position), *to = rules_.restedAt(route, position + 1);
    const Breaks breaks{model_, vehicle};
    bool fits = false;
    for (int k = 0; k <= vehicle.summedBreaks && !fits; ++k) {
      breaks.forward(k, greater(from[k].leave, loaded), driveIn, [&](int taken, double arrival) {
        breaks.forward(
            taken, startWithin(model_, stop_, arrival) + work, driveOut,
            [&](int all, double reached) { fits |= reached <= to[all].latest + greater(0.0, eased); });
      });
    }
    return fits;
  }

  HOST_DEVICE void trySingle(const Route& route, int index, int position) {
    const Roads<kVariant> roads(model_, route.type);
    const Visit before = route.visits[position];
    const int here = stop_.location, next = route.visits[position + 1].location;
    const double in = roads.distanceInto(before.location, here), out = roads.distance(here, next);
    const Detour detour = Detour::of(in, out, before.leg);
    const double price = priceOf(route, detour);
    if (isBeaten(route, price) || !fitsLoad(route, position)) return;

    double duration = 0, arrival = 0;
    bool decided = true;
    if (rules_.times()) {
      const double driveIn = roads.time(before.location, here, in), driveOut = roads.time(here, next, out);
      arrival = rules_.windowsAt(route, position).leave + driveIn;
      if (rules_.timetables()) {
        if (!fitsTimetable(route, position, driveIn, driveOut, decided)) return;
      } else {
        const double leave = leaveAfter<kVariant>(model_, stop_, arrival);
        if (leave == kInfinity || leave + driveOut > rules_.windowsAt(route, position + 1).latest) return;
      }
      if (rules_.segments()) {
        const TimeSegment head = join(rules_.durationsAt(route, position).before, driveIn, segmentOf(stop_));
        duration = join(head, driveOut, rules_.durationsAt(route, position + 1).after).duration;
      }
    }
    if (kFull && isBeaten(route, price + leastCharge(route, arrival))) return;
    consider(route, {price, index, position, position}, detour, duration, decided);
  }

  /// Tries the stop as the first of a new trip, and as the last of one that a new reload ends.
  HOST_DEVICE void tryWithReloads(const Route& route, int index, int position) {
    const Vehicle& vehicle = model_.vehicles[route.type];
    if (route.reloads + 1 >= lesser(vehicle.maxTrips, SHRT_MAX)) return;
    const Roads<kVariant> roads(model_, route.type);
    const Visit before = route.visits[position], next = route.visits[position + 1];
    for (int reload = -vehicle.reloads; reload <= vehicle.reloads; ++reload) {
      const bool isEmptyTrip =
          reload > 0 ? model_.isReload(before.stop) : next.stop < 0 || model_.isReload(next.stop);
      if (reload == 0 || isEmptyTrip) continue;
      const Stop& depot = model_.stops[vehicle.firstReload + greater(reload, -reload) - 1];
      const Stop &first = reload > 0 ? depot : stop_, &second = reload > 0 ? stop_ : depot;
      const double in = roads.distance(before.location, first.location),
                   between = roads.distance(first.location, second.location),
                   out = roads.distance(second.location, next.location);
      Detour detour = Detour::of(in, out, before.leg);
      detour.distance += roads.length(between), detour.forbidden += roads.forbids(between);
      const double price = priceOf(route, detour);
      if (isBeaten(route, price)) continue;
      if (rules_.times()) {
        double time =
            rules_.windowsAt(route, position).leave + roads.time(before.location, first.location, in);
        if (reload > 0) time = greater(time, model_.terms[task_.first].release);
        time =
            leaveAfter<kVariant>(model_, first, time) + roads.time(first.location, second.location, between);
        time = leaveAfter<kVariant>(model_, second, time) + roads.time(second.location, next.location, out);
        if (time > rules_.windowsAt(route, position + 1).latest) continue;
      }
      consider(route, {price, index, position, position, reload}, detour, 0, false);
    }
  }

  /// Where a vehicle has got to, with a pickup on board.
  struct RouteState {
    int location;
    double leave;
    TimeSegment segment;
  };

  HOST_DEVICE static TimeSegment segmentOf(const Stop& stop) {
    return TimeSegment::of(stop.span, stop.service);
  }

  HOST_DEVICE RouteState advance(const Roads<kVariant>& roads, RouteState from, const Stop& stop,
                                 double leg) const {
    if (rules_.times()) {
      const double drive = roads.time(from.location, stop.location, leg);
      from.leave = leaveAfter<kVariant>(model_, stop, from.leave + drive);
      if (rules_.segments()) from.segment = join(from.segment, drive, segmentOf(stop));
    }
    from.location = stop.location;
    return from;
  }

  /// Whether the pickup alone makes the rest of the route late. A delivery on the way seldom undoes that.
  HOST_DEVICE bool isTooLate(const Roads<kVariant>& roads, RouteState from, const Route& route, int position,
                             double leg) const {
    const double drive = roads.time(from.location, route.visits[position].location, leg);
    return from.leave + drive > rules_.windowsAt(route, position).latest;
  }

  HOST_DEVICE_LONG void tryPair(const Route& route, int index, int position) {
    const Roads<kVariant> roads(model_, route.type);
    const Stop& delivery = model_.stops[task_.first + 1];
    const Visit before = route.visits[position];
    const double in = roads.distanceInto(before.location, stop_.location);
    double leg = roads.distance(stop_.location, route.visits[position + 1].location);
    const Detour first = Detour::of(in, leg, before.leg);
    // Where no arc is forbidden, a second detour seldom shortens the first.
    if (!model_.uses.forbiddenArcs && !model_.uses.penalizedArcs && isBeaten(route, priceOf(route, first)))
      return;

    RouteState reached{before.location, 0, {}};
    if (rules_.times()) reached.leave = rules_.windowsAt(route, position).leave;
    if (rules_.segments()) reached.segment = rules_.durationsAt(route, position).before;
    reached = advance(roads, reached, stop_, in);
    for (int then = position; reached.leave < kInfinity && fitsLoad(route, then); ++then) {
      if (rules_.times() && reached.leave > delivery.span.close) return;
      const Visit next = route.visits[then + 1];
      const double onward = roads.distanceInto(reached.location, delivery.location);
      const double out = roads.distance(delivery.location, next.location);
      const Detour second = Detour::of(onward, out, leg);
      const Detour both{first.distance + second.distance, first.forbidden + second.forbidden};
      if (const double price = priceOf(route, both); !isBeaten(route, price)) {
        const RouteState delivered = advance(roads, reached, delivery, onward);
        const double drive = rules_.times() ? roads.time(delivery.location, next.location, out) : 0;
        if (!rules_.times() || (delivered.leave < kInfinity &&
                                delivered.leave + drive <= rules_.windowsAt(route, then + 1).latest)) {
          const double duration =
              rules_.segments()
                  ? join(delivered.segment, drive, rules_.durationsAt(route, then + 1).after).duration
                  : 0;
          consider(route, {price, index, position, then}, both, duration, !rules_.timetables());
        }
      }
      if (then == route.size || (rules_.times() && isTooLate(roads, reached, route, then + 1, leg))) return;
      reached = advance(roads, reached, model_.stops[next.stop], leg);
      leg = next.leg;
    }
  }

  const Model& model_;
  const Rules<kVariant> rules_;
  const Task task_;
  Stop stop_;
  const Perturbation perturbation_;
};

}  // namespace incumbent::routing
