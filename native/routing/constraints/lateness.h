// Lateness, and an estimate of what a delay adds to it over the rest of a route.
#pragma once

#include "routing/model.h"

namespace incumbent::routing {

HOST_DEVICE double latenessOf(const StopTerms& terms, double start) {
  return terms.lateCost * greater(0.0, start - terms.due);
}

/// What a route keeps at each position, of its earliest schedule.
struct LatenessSums {
  double own, arrival;
  double rate;               ///< What any delay of that arrival costs, from here on.
  double slack, beyondRate;  ///< The delay at which the next stops begin to pay, and their rate.

  HOST_DEVICE static LatenessSums atEnd() { return {0, 0, 0, kInfinity, 0}; }

  /// Those of the position before.
  HOST_DEVICE LatenessSums before(const StopTerms& terms, double arrival, double start) const {
    LatenessSums sums{latenessOf(terms, start), arrival, rate, slack, beyondRate};
    if (start >= terms.due)
      sums.rate += terms.lateCost;
    else if (terms.due - start < slack)
      sums.slack = terms.due - start, sums.beyondRate = terms.lateCost;
    if (start <= arrival) return sums;
    if (sums.rate > 0) sums.slack = 0, sums.beyondRate = sums.rate, sums.rate = 0;
    sums.slack += start - arrival;
    return sums;
  }

  HOST_DEVICE double added(double later) const {
    const double delay = greater(0.0, later - arrival);
    return rate * delay + beyondRate * greater(0.0, delay - slack);
  }
};

}  // namespace incumbent::routing
