// Prices the insertion of one task, and keeps the cheapest that a lane has seen.
#pragma once

#include "routing/search/placement.h"
#include "runtime/random.h"

namespace incumbent::routing {

/// How far an insertion departs from the plain greedy choice.
struct Perturbation {
  uint64_t seed;
  double blink;           ///< The chance that a place is overlooked.
  double fixedCostShare;  ///< The share of its fixed cost that an unused vehicle is charged.
  bool allowsForbidden;   ///< It may use forbidden arcs, in the hope that later insertions replace them.
  double longest = 0;     ///< With a cost of balance: the duration from which that is charged.
};

/// `kListed` is the length of its shortlist.
template <Variant kVariant, int kListed>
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
    if constexpr (kFull) return tryFully(route, index, position);
    isPair() ? tryPair(route, index, position) : trySingle(route, index, position);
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
    double least = limit();
    lanes.each(end - first, [&](int i) {
      const double detour = lengthOf(arcs.in, arcs.inStride, visits[i].location) +
                            lengthOf(arcs.out, 1, visits[i + 1].location) - visits[i].leg;
      if (rate * detour - saved > least) return;
      tryOutOfLine(route, index, first + i);
      least = limit();
    });
  }

  /// Follows the shortlisted places, for as long as one might be the best. `allows` has the last word on
  /// each.
  template <class RouteAt, class Allows>
  HOST_DEVICE void followShortlist(RouteAt routeAt, Allows allows) {
    int followed = -1;
    for (auto [placement, price] : shortlist) {
      if (placement.cost > best.cost) break;
      // What the estimate has missed in a route, such as a break that falls due, it misses in all its places.
      if (placement.route == followed && !model_.uses.softTimes) continue;
      const Route& route = routeAt(placement.route);
      const Vehicle& vehicle = model_.vehicles[route.type];
      const Sequence changed = placement.applied(model_, route, task_);
      Tally tally{0, route.duration};
      if (!follow(changed, tally)) continue;
      followed = placement.route;
      const double before = route.size > 0 ? route.cost - vehicle.costOf(route.distance, route.duration) : 0;
      placement.cost = price + tally.cost - before + timePrice(route, tally.duration);
      if (placement.beats(best) && allows(route, placement.route, changed)) best = placement;
    }
  }

  Placement best;
  Shortlist<kFull ? kListed : 1> shortlist;

 private:
  HOST_DEVICE double limit() const { return kFull ? lesser(best.cost, shortlist.limit()) : best.cost; }

  HOST_DEVICE_ONCE void tryFully(const Route& route, int index, int position) {
    if (isPair()) return tryPair(route, index, position);
    trySingle(route, index, position);
    if (rules_.reloads()) tryWithReloads(route, index, position);
  }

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
    return price - mostSavedOnWaiting(route) > limit();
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

  /// What a new duration adds to the cost.
  HOST_DEVICE double timePrice(const Route& route, double duration) const {
    if (!kRich || !model_.uses.durations) return 0;
    const Vehicle& vehicle = model_.vehicles[route.type];
    const double balance = kFull ? model_.balanceCost * greater(0.0, duration - perturbation_.longest) : 0;
    return vehicle.timeCost(duration) - vehicle.timeCost(route.duration) + balance;
  }

  /// How far a vehicle has got along a changed route, by the sums.
  struct RouteState {
    int location;
    double leave;  ///< The earliest.
    TimeSegment segment;
    Rested rested;
    double charge;   ///< About what constraints charge for the change so far.
    bool isDecided;  ///< Whether the sums have heeded all that matters.
  };

  HOST_DEVICE RouteState leaving(const Route& route, int position) const {
    RouteState state;
    state.location = route.visits[position].location;
    state.leave = rules_.times() ? rules_.windowsAt(route, position).leave : 0;
    if (rules_.segments()) state.segment = rules_.durationsAt(route, position).before;
    if (rules_.breaks()) state.rested.read(model_.vehicles[route.type], rules_.restedAt(route, position));
    state.charge = 0, state.isDecided = !kFull || !model_.uses.followed;
    return state;
  }

  /// Drives on to a stop, and makes it. `stop` may have narrower windows than the model's `number`.
  HOST_DEVICE void advance(const Roads<kVariant>& roads, const Route& route, RouteState& state, int number,
                           const Stop& stop, double leg) const {
    const int from = state.location;
    state.location = stop.location;
    if (!rules_.times()) return;
    const Vehicle& vehicle = model_.vehicles[route.type];
    const double drive = roads.time(from, stop.location, leg);
    const double work = rules_.timetables() ? model_.workAt(vehicle, number, from) : stop.service;
    state.leave = rules_.breaks() ? state.rested.serve({model_, vehicle}, drive, stop, work)
                                  : startOf<kVariant>(model_, stop, state.leave + drive) + work;
    if (rules_.segments()) state.segment = join(state.segment, drive, TimeSegment::of(stop.span, work));
    if (rules_.lateness()) state.charge += latenessOf(model_.terms[number], state.leave - work);
  }

  /// What a new stop is charged whenever it is made.
  HOST_DEVICE double fixedCharge(const Route& route, int stop) const {
    if (!kFull || !(model_.uses.changeCosts || model_.uses.serviceCosts)) return 0;
    return ChangeCost::of(model_, route.type, stop) +
           model_.vehicles[route.type].serviceCost * model_.stops[stop].service;
  }

  /// Considers a placement, from whose last new stop the vehicle drives on to the rest of the route.
  HOST_DEVICE void rejoin(const Roads<kVariant>& roads, const Route& route, Placement placement,
                          Detour detour, RouteState& state, double leg) {
    const Vehicle& vehicle = model_.vehicles[route.type];
    const int position = placement.then + 1;
    double duration = 0;
    if (rules_.times()) {
      const Visit& next = route.visits[position];
      const double drive = roads.time(state.location, next.location, leg);
      double eased = 0;
      if (kFull && model_.uses.setups && next.stop >= 0) {
        eased = model_.workAt(vehicle, next.stop, route.visits[position - 1].location) -
                model_.workAt(vehicle, next.stop, state.location);
        state.isDecided &= eased == 0;
        eased = greater(0.0, eased);
      }
      if (state.leave == kInfinity || state.leave + drive > rules_.windowsAt(route, position).latest + eased)
        return;
      if (rules_.breaks() &&
          !state.rested.reaches({model_, vehicle}, drive, rules_.restedAt(route, position), eased))
        return;
      if (rules_.segments())
        duration = join(state.segment, drive, rules_.durationsAt(route, position).after).duration - eased;
      if (rules_.lateness())
        state.charge += rules_.latenessAt(route, position).added(state.leave + drive - eased);
    }
    if (route.distance + detour.distance > vehicle.maxDistance) return;
    const uint64_t place =
        (uint64_t(placement.route) << 40) + (uint64_t(placement.then) << 20) + placement.after;
    if (fraction(mix(perturbation_.seed, place)) < perturbation_.blink) return;

    // Under a timetable the segments leave out breaks, releases and more, and so tell only about how much is
    // added.
    if (rules_.timetables() && rules_.segments())
      duration += route.duration - rules_.durationsAt(route, route.size + 1).before.duration;
    else if (rules_.segments() && duration > vehicle.maxDuration)
      return;
    const double price = placement.cost;
    placement.cost += timePrice(route, duration);
    if (!kFull || state.isDecided) {
      if (placement.beats(best)) best = placement;
      return;
    }
    placement.cost +=
        state.charge + fixedCharge(route, task_.first) + (isPair() ? fixedCharge(route, task_.first + 1) : 0);
    if (placement.cost <= best.cost) shortlist.add({placement, price});
  }

  HOST_DEVICE void trySingle(const Route& route, int index, int position) {
    const Roads<kVariant> roads(model_, route.type);
    const Visit before = route.visits[position];
    const int here = stop_.location, next = route.visits[position + 1].location;
    const double in = roads.distanceInto(before.location, here), out = roads.distance(here, next);
    const Detour detour = Detour::of(in, out, before.leg);
    const double price = priceOf(route, detour);
    if (isBeaten(route, price) || !fitsLoad(route, position)) return;

    RouteState state = leaving(route, position);
    if (rules_.releases()) {
      const TripSums& trip = rules_.tripAt(route, position);
      const double release = model_.terms[task_.first].release;
      if (release > trip.latest) return;
      state.leave = greater(state.leave, release + trip.busy);
    }
    advance(roads, route, state, task_.first, stop_, in);
    rejoin(roads, route, {price, index, position, position}, detour, state, out);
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
      const int number = vehicle.firstReload + greater(reload, -reload) - 1;
      const Stop& depot = model_.stops[number];
      const Stop &first = reload > 0 ? depot : stop_, &second = reload > 0 ? stop_ : depot;
      const double in = roads.distance(before.location, first.location),
                   between = roads.distance(first.location, second.location),
                   out = roads.distance(second.location, next.location);
      Detour detour = Detour::of(in, out, before.leg);
      detour.distance += roads.length(between), detour.forbidden += roads.forbids(between);
      const double price = priceOf(route, detour);
      if (isBeaten(route, price)) continue;
      RouteState state = leaving(route, position);
      state.isDecided = false;
      advance(roads, route, state, reload > 0 ? number : task_.first, first, in);
      if (reload > 0 && rules_.releases())
        state.leave = greater(state.leave, model_.terms[task_.first].release);
      advance(roads, route, state, reload > 0 ? task_.first : number, second, between);
      rejoin(roads, route, {price, index, position, position, reload}, detour, state, out);
    }
  }

  /// The longest that the task's shipment may ride.
  HOST_DEVICE double mostRide() const {
    if (!kFull || !model_.uses.lags) return kInfinity;
    const StopTerms& terms = model_.terms[task_.first];
    for (int k = 0; k < terms.lags; ++k) {
      if (const Lag& lag = model_.lags[terms.firstLag + k]; lag.toEnd) return -lag.least * (1 + 1e-9);
    }
    return kInfinity;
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

    RouteState reached = leaving(route, position);
    reached.isDecided &= !rules_.releases();
    advance(roads, route, reached, task_.first, stop_, in);
    double rideLeft = mostRide();
    for (int then = position; reached.leave < kInfinity && fitsLoad(route, then); ++then) {
      if (rules_.times() && reached.leave > delivery.span.close) return;
      const Visit next = route.visits[then + 1];
      const double onward = roads.distanceInto(reached.location, delivery.location);
      const double out = roads.distance(delivery.location, next.location);
      const Detour second = Detour::of(onward, out, leg);
      const Detour both{first.distance + second.distance, first.forbidden + second.forbidden};
      const double price = priceOf(route, both);
      if (!isBeaten(route, price) &&
          (!kFull || roads.time(reached.location, delivery.location, onward) <= rideLeft)) {
        RouteState delivered = reached;
        advance(roads, route, delivered, task_.first + 1, delivery, onward);
        rejoin(roads, route, {price, index, position, then}, both, delivered, out);
      }
      if (then == route.size) return;
      const Stop& passed = model_.stops[next.stop];
      if (rules_.times()) {
        // A delivery on the way seldom undoes the lateness that the pickup alone has caused.
        const double drive = roads.time(reached.location, next.location, leg);
        const double eased =
            kFull && model_.uses.setups ? model_.workAt(model_.vehicles[route.type], next.stop, kNowhere) : 0;
        if (reached.leave + drive > rules_.windowsAt(route, then + 1).latest + eased) return;
        if (kFull && (rideLeft -= drive + passed.service) < 0) return;
      }
      advance(roads, route, reached, next.stop, passed, leg);
      if (rules_.lateness()) reached.charge -= rules_.latenessAt(route, then + 1).own;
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
