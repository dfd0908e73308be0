// The sums of a route that have to be taken in order, by one lane each.
#pragma once

#include <cfloat>

#include "routing/search/route.h"

namespace incumbent::routing {

template <Variant kVariant>
class OrderedSums {
 public:
  HOST_DEVICE OrderedSums(const Model& model, const Route& route)
      : model_(model),
        rules_{model},
        roads_(model, route.type),
        vehicle_(model.vehicles[route.type]),
        route_(route),
        last_(route.size + 1),
        most_(rules_.breaks() ? vehicle_.summedBreaks : 0) {}

  /// The earliest times of leaving. Whether the route is on time.
  HOST_DEVICE bool forward() const {
    const double first = greater(vehicle_.departure.open, releaseAfter(0));
    rested(0)[0].leave = first;
    for (int k = 0; k < most_; ++k) {
      const Break& rest = Breaks{model_, vehicle_}[k];
      const double past = greater(rested(0)[k].leave, rest.span.close);
      rested(0)[k + 1].leave = rest.onlyIfWorking && past <= vehicle_.departure.close ? past : kInfinity;
    }
    rules_.windowsAt(route_, 0).leave = first;
    for (int at = 1; at < last_; ++at) {
      const Stop& stop = model_.stops[route_.visits[at].stop];
      const double release = releaseAfter(at), work = workAt(at);
      arriveAt(at);
      double soonest = kInfinity;
      for (int k = 0; k <= most_; ++k) {
        double& leave = rested(at)[k].leave;
        leave = startWithin(model_, stop, greater(leave, release)) + work;
        if (k < most_ && leave > Breaks{model_, vehicle_}[k].span.close) leave = kInfinity;
        soonest = lesser(soonest, leave);
      }
      rules_.windowsAt(route_, at).leave = soonest;
    }
    arriveAt(last_);
    if (rules_.lateness()) lateness();
    bool isBack = false;
    for (int k = 0; k <= most_; ++k) isBack |= rested(last_)[k].leave <= lesser(deadlineWith(k), DBL_MAX);
    return first <= vehicle_.departure.close && isBack;
  }

  /// The latest times of arriving.
  HOST_DEVICE void backward() const {
    for (int k = 0; k <= most_; ++k) rested(last_)[k].latest = deadlineWith(k);
    rules_.windowsAt(route_, last_).latest = vehicle_.deadline;
    for (int at = last_ - 1; at >= 0; --at) {
      WindowSums* const own = rested(at);
      const double drive = driveFrom(at);
      own[0].latest = rested(at + 1)[0].latest - drive;
      for (int k = 1; k <= most_; ++k) {
        own[k].latest = -kInfinity;
        Breaks{model_, vehicle_}.backward(k, rested(at + 1)[k].latest, drive, [&](int taken, double leave) {
          own[taken].latest = greater(own[taken].latest, leave);
        });
      }
      if (at == 0) break;
      double last = -kInfinity;
      for (int k = 0; k <= most_; ++k) {
        own[k].latest = startBy(model_, model_.stops[route_.visits[at].stop], own[k].latest - workAt(at));
        last = greater(last, own[k].latest);
      }
      rules_.windowsAt(route_, at).latest = last;
    }
    TripSums trip{0, -kInfinity};
    for (int k = 0; k <= most_; ++k)
      trip.latest = greater(trip.latest, lesser(vehicle_.departure.close, rested(0)[k].latest));
    for (int at = 0; rules_.releases() && at < last_; ++at) {
      if (at > 0 && model_.isReload(route_.visits[at].stop)) {
        trip = {workAt(at), rules_.windowsAt(route_, at).latest};
      } else if (at > 0) {
        trip.busy += driveFrom(at - 1) + workAt(at);
      }
      rules_.tripAt(route_, at) = trip;
    }
  }

  /// The loads of a route with reloads, whose peaks are those of each trip. Whether they fit.
  HOST_DEVICE bool loads(int dimension) const {
    const auto sums = [&](int at) -> LoadSums& { return rules_.loadAt(route_, at, dimension); };
    const auto beginsTrip = [&](int at) { return at == 0 || model_.isReload(route_.visits[at].stop); };
    double highest = 0;
    Trips::eachLoad(rules_.sequenceOf(route_), dimension, [&](int at, double load) {
      sums(at).load = load;
      sums(at).peakBefore = beginsTrip(at) ? load : greater(load, sums(at - 1).peakBefore);
      highest = greater(highest, load);
      return true;
    });
    for (int at = last_ - 1; at >= 0; --at)
      sums(at).peakAfter = at + 1 == last_ || beginsTrip(at + 1)
                               ? sums(at).load
                               : greater(sums(at).load, sums(at + 1).peakAfter);
    return highest <= model_.capacity[route_.type * model_.dimensions + dimension];
  }

  /// After the earliest times.
  HOST_DEVICE void lateness() const {
    LatenessSums sums = rules_.latenessAt(route_, last_) = LatenessSums::atEnd();
    for (int at = last_ - 1; at > 0; --at) {
      const double arrival = rules_.windowsAt(route_, at - 1).leave + driveFrom(at - 1);
      const double start = rules_.windowsAt(route_, at).leave - workAt(at);
      if (start < kInfinity) sums = sums.before(model_.terms[route_.visits[at].stop], arrival, start);
      rules_.latenessAt(route_, at) = sums;
    }
  }

 private:
  HOST_DEVICE WindowSums* rested(int at) const { return rules_.restedAt(route_, at); }

  /// When it must have ended, with so many breaks behind it.
  HOST_DEVICE double deadlineWith(int taken) const {
    double deadline = vehicle_.deadline;
    for (int k = taken; k < most_; ++k) {
      const Break& rest = Breaks{model_, vehicle_}[k];
      deadline = rest.onlyIfWorking ? lesser(deadline, rest.span.open) : -kInfinity;
    }
    return deadline;
  }

  HOST_DEVICE double driveFrom(int at) const {
    const Visit* const visit = route_.visits + at;
    return route_.size == 0 ? 0 : roads_.time(visit->location, visit[1].location, visit->leg);
  }

  HOST_DEVICE double workAt(int at) const {
    const Visit* const visit = route_.visits + at;
    if (!rules_.timetables()) return model_.stops[visit->stop].service;
    return model_.workAt(vehicle_, visit->stop, visit[-1].location);
  }

  HOST_DEVICE double releaseAfter(int at) const {
    const bool beginsTrip = rules_.releases() && (at == 0 || model_.isReload(route_.visits[at].stop));
    return beginsTrip ? Trips::releaseFrom(rules_.sequenceOf(route_), at) : -kInfinity;
  }

  /// Leaves the earliest arrivals in the place of the times of leaving.
  HOST_DEVICE void arriveAt(int at) const {
    WindowSums* const own = rested(at);
    const double drive = driveFrom(at - 1);
    for (int k = 0; k <= most_; ++k) own[k].leave = rested(at - 1)[k].leave + drive;
    for (int k = 0; k < most_; ++k) {
      Breaks{model_, vehicle_}.forward(k, rested(at - 1)[k].leave, drive, [&](int taken, double arrival) {
        own[taken].leave = lesser(own[taken].leave, arrival);
      });
    }
  }

  const Model& model_;
  const Rules<kVariant> rules_;
  const Roads<kVariant> roads_;
  const Vehicle& vehicle_;
  const Route& route_;
  const int last_, most_;
};

}  // namespace incumbent::routing
