// All of a route's times: windows, setups, releases, breaks, duration, lateness, lags and the time of day.
//
// The last three make the times soft: the shortest schedule may then not be the best, or not feasible. There
// the earliest schedule is found, by putting off whatever a rule asks for, and a few later departures are
// tried. So the cost may be above the check's, which tries more.
#pragma once

#include <cfloat>

#include "routing/constraints/lags.h"
#include "routing/constraints/schedules.h"

namespace incumbent::routing {

class Timetable {
 public:
  HOST_DEVICE static bool isUsed(const Uses& uses) { return uses.timetables || uses.durations; }
  HOST_DEVICE static bool admits(const Sequence& route, Tally& tally) { return Timetable(route).find(tally); }

  HOST_DEVICE explicit Timetable(const Sequence& route)
      : route_(route), model_(route.model), vehicle_(route.vehicle()), roads_(route.model, route.type) {}

  /// `starts` has for each stop of the model a time before which it does not begin. That of each stop with a
  /// lag is raised to when it does.
  HOST_DEVICE_ONCE bool find(Tally& tally, double* starts = nullptr) {
    const double earliest = greater(vehicle_.departure.open, Trips::releaseFrom(route_, 0));
    if (earliest > vehicle_.departure.close || !holds_.collect(route_, starts)) return false;
    if (!model_.uses.softTimes)
      return (tally.duration = shortest(earliest)) <= lesser(vehicle_.maxDuration, DBL_MAX);

    Run best = settle(earliest);
    // A route that is too long at one time of day may fit another.
    for (int period = 1;
         !best.feasible && vehicle_.maxDuration < kInfinity && period < roads_.profile.periods; ++period) {
      if (roads_.profile.periodStarts[period] <= earliest) continue;
      holds_.count = 0, holds_.collect(route_, starts);
      best = settle(roads_.profile.periodStarts[period]);
    }
    if (!best.feasible) return false;
    for (int i = 0; starts && i < holds_.count; ++i) starts[holds_.entries[i].stop] = holds_.entries[i].start;
    if (vehicle_.durationCost + vehicle_.overtimeCost + model_.balanceCost > 0) postpone(best);
    legs = best.legs;
    tally.duration = best.end - best.departure;
    tally.cost += best.late;
    return true;
  }

  BreakLegs legs{};  ///< Where times are soft: those of the schedule that was found.

 private:
  /// The route, driven from a fixed departure with its breaks on given legs.
  struct Run {
    bool feasible = false, isRelated = false;
    double departure, end = 0, busy = 0, late = 0;
    double latest, latestFree;  ///< The last departures that keep it feasible, and that add no lateness.
    BreakLegs legs;
  };

  HOST_DEVICE Leg legTo(int i) const {
    return Leg::between(roads_, route_.location(i - 1), route_.location(i));
  }

  /// The time before which a stop does not begin. `entry` counts the holds.
  HOST_DEVICE double holdAt(int i, int& entry) const {
    const int stop = route_.stop(i);
    if (model_.isReload(stop)) return Trips::releaseFrom(route_, i + 1);
    return entry < holds_.count && holds_.entries[entry].stop == stop ? holds_.entries[entry++].start
                                                                      : -kInfinity;
  }

  HOST_DEVICE double shortest(double earliest) {
    if (vehicle_.breaks > 0 || (model_.uses.manyWindows && model_.uses.durations)) {
      const Schedule best = cheapest({earliest, vehicle_.departure.close}, false);
      return best.ready < kInfinity ? best.duration() : kInfinity;
    }
    const Run run = drive(earliest, {});
    return run.feasible ? greater(run.busy, run.end - run.latest) : kInfinity;
  }

  /// Never ready if there is none.
  HOST_DEVICE_ONCE Schedule cheapest(Window departure, bool isFixed) const {
    Schedules schedules(model_, vehicle_, isFixed);
    for (Schedule first = Schedule::leaving(departure); first.ready <= departure.close;
         first.passBreak(BreakLegs::kBefore)) {
      if (isFixed) first.latest = first.ready;
      schedules.add(first);
      if (first.breaks == vehicle_.breaks) break;
      const Break& next = Breaks{model_, vehicle_}[first.breaks];
      if (!next.onlyIfWorking) break;
      first.ready = greater(first.ready, next.span.close);
    }
    Schedule best = Schedule::leaving({kInfinity, 0});
    for (int i = 0, entry = 0;; ++i) {
      schedules.cross(legTo(i), i, [&](const Break& rest) { return Breaks::isLightEnough(route_, rest, i); });
      if (i == route_.count) break;
      if (!schedules.serve(route_.stop(i), route_.work(i), holdAt(i, entry))) return best;
    }
    double least = kInfinity;
    for (Schedule schedule : schedules) {
      if (!schedules.mayEnd(schedule)) continue;
      const double duration = schedule.duration();
      const double cost = isFixed ? schedule.late + vehicle_.timeCost(duration) : duration;
      if (cost < least || (cost == least && schedule.ready < best.ready)) least = cost, best = schedule;
    }
    return best;
  }

  /// Notes when each stop with a hold begins.
  HOST_DEVICE_ONCE Run drive(double departure, const BreakLegs& places) {
    Run run{false, false, departure, 0, 0, 0, vehicle_.departure.close, vehicle_.departure.close, places};
    const Breaks breaks{model_, vehicle_};
    int rest = 0;
    while (rest < vehicle_.breaks && places.of[rest] == BreakLegs::kBefore) ++rest;
    double now = departure, driving = 0, resting = 0;
    for (int i = 0, entry = 0, from = route_.location(-1);; ++i) {
      const int to = route_.location(i);
      const Leg leg = Leg::between(roads_, from, to);
      double left = 1, driven = 0;
      const auto driveUntil = [&](double until) {
        driven -= now, leg.drive(now, left, until), driven += now;
      };
      for (; rest < vehicle_.breaks && places.of[rest] == i; ++rest) {
        const Window* const window = windowAt(model_, breaks[rest], now);
        if (!window) return run;
        driveUntil(window->open);
        run.latest = lesser(run.latest, window->close - run.busy);
        now = greater(now, window->open) + breaks[rest].duration;
        run.busy += breaks[rest].duration, resting += breaks[rest].duration;
      }
      driveUntil(kInfinity);
      run.busy += leg.periods > 0 ? driven : leg.least, driving += driven;
      if (i == route_.count) break;

      const int stop = route_.stop(i), held = entry;
      now = greater(now, holdAt(i, entry));
      const Window* const window = windowAt(model_, model_.stops[stop], now);
      if (!window) return run;
      now = greater(now, window->open);
      const StopTerms& terms = model_.terms[stop];
      const double work = model_.workAt(vehicle_, stop, from);
      if (held < entry)
        holds_.entries[held] = {stop, leg.periods > 0 ? 0 : float(run.busy - resting), now, work};
      run.isRelated |= terms.related;
      run.latest = lesser(run.latest, (terms.related ? now : window->close) - run.busy);
      run.latestFree = lesser(run.latestFree, greater(now, terms.due) - run.busy);
      run.late += latenessOf(terms, now);
      now += work, run.busy += work;
      from = to;
    }
    run.end = now;
    run.feasible =
        now <= vehicle_.deadline && (roads_.profile.periods == 0 || driving <= vehicle_.maxTravelTime);
    return run;
  }

  /// The earliest schedule from this departure on.
  HOST_DEVICE_ONCE Run settle(double departure) {
    for (int pass = 0; departure <= vehicle_.departure.close && pass < holds_.count + kExtraPasses; ++pass) {
      BreakLegs places{};
      if (vehicle_.breaks > 0) {
        const Schedule best = cheapest({departure, vehicle_.departure.close}, true);
        if (best.ready == kInfinity) break;
        places = best.legs, departure = best.latest;
      }
      const Run run = drive(departure, places);
      const auto outcome = run.feasible ? holds_.raise(model_) : Holds::Outcome::kImpossible;
      if (outcome == Holds::Outcome::kImpossible || run.busy > vehicle_.maxDuration) break;
      const bool isLong = run.end - departure > vehicle_.maxDuration;
      if (outcome == Holds::Outcome::kMet && !isLong) return run;
      // A little more, or rounding could leave it too long for ever.
      if (isLong) departure = run.end - vehicle_.maxDuration + 4 * DBL_EPSILON * fabs(run.end);
    }
    return {};
  }

  /// Tries leaving later, in rising order, since the holds are raised with each try.
  HOST_DEVICE void postpone(Run& best) {
    const Profile& profile = roads_.profile;
    if (best.isRelated && profile.periods > 0) return;
    const Run first = best;
    const auto costOf = [&](const Run& run) {
      const double duration = run.end - run.departure;
      return run.late + vehicle_.timeCost(duration) + model_.balanceCost * duration;
    };
    double tried = first.departure;
    const auto leaveAt = [&](double departure) {
      if (departure <= tried) return true;
      const Run run = settle(tried = departure);
      if (run.feasible && costOf(run) < costOf(best)) best = run;
      return run.feasible;
    };
    const double withoutWaiting = lesser(first.latest, first.end - first.busy);
    leaveAt(lesser(withoutWaiting, first.latestFree));
    leaveAt(withoutWaiting);
    for (int period = 1; period < profile.periods && leaveAt(profile.periodStarts[period]);) ++period;
  }

  const Sequence& route_;
  const Model& model_;
  const Vehicle& vehicle_;
  const Roads<Variant::kFull> roads_;
  Holds holds_;
};

}  // namespace incumbent::routing
