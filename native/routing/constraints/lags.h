// Ride times and timed relations within a route. Each only ever asks for a stop to begin later.
#pragma once

#include "routing/constraints/constraint.h"

namespace incumbent::routing {

/// For the stops of a route that have lags, in order: a time before which each does not begin.
class Holds {
 public:
  struct Entry {
    int stop;
    float busy;  ///< The least time from the route's departure to this stop, without breaks.
    double start, work;
  };
  enum class Outcome { kMet, kRaised, kImpossible };

  /// `given` has a time for each stop of the model, or is null. False if there is no room.
  HOST_DEVICE bool collect(const Sequence& route, const double* given) {
    for (int i = 0; route.model.uses.lags && i < route.count; ++i) {
      const int stop = route.stop(i);
      if (route.model.terms[stop].lags == 0) continue;
      if (count == kMostLaggedStops) return false;
      entries[count++] = {stop, 0, given ? given[stop] : -kInfinity, 0};
    }
    return true;
  }

  /// Once each entry has the time at which its stop begins, puts off those that are too early.
  HOST_DEVICE Outcome raise(const Model& model) {
    Outcome outcome = Outcome::kMet;
    for (int i = 0; i < count; ++i) {
      const Entry& from = entries[i];
      const StopTerms& terms = model.terms[from.stop];
      for (int k = 0; k < terms.lags; ++k) {
        const Lag& lag = model.lags[terms.firstLag + k];
        const int j = lag.from == from.stop ? find(lag.to) : count;
        if (j == count) continue;
        Entry& to = entries[j];
        const double gap = lag.least + (lag.fromEnd ? from.work : 0) - (lag.toEnd ? to.work : 0);
        if (!isEarly(to.start, from.start + gap)) continue;
        // Putting off an earlier stop cannot bring it nearer than the driving and the work between them.
        if (j < i && from.busy - to.busy + gap > 1e-6f * from.busy) return Outcome::kImpossible;
        to.start = from.start + gap;
        outcome = Outcome::kRaised;
      }
    }
    return outcome;
  }

  /// By more than rounding, and far less than the check allows.
  HOST_DEVICE static bool isEarly(double start, double least) { return least - start > 1e-12 * fabs(least); }

  int count = 0;
  Entry entries[kMostLaggedStops];

 private:
  HOST_DEVICE int find(int stop) const {
    int at = 0;
    while (at < count && entries[at].stop != stop) ++at;
    return at;
  }
};

}  // namespace incumbent::routing
