// The interface of a constraint, which is the same on the CPU and the GPU. all.h lists them.
//
// A constraint follows a whole route, which takes time. So the commonest also have an algebra (windows.h,
// breaks.h, duration.h and load.h), whose sums along a route rule on an insertion at once. Where those decide
// nothing is followed, and elsewhere they leave few insertions to follow.
#pragma once

#include <climits>
#include <concepts>

#include "routing/travel.h"

namespace incumbent::routing {

struct alignas(16) Visit {
  int stop;  ///< Negative at the start and the end.
  int location;
  double leg;  ///< The distance to the next.
};

/// The stops of a route, from 0, perhaps with one or two that are yet to be inserted.
struct Sequence {
  const Model& model;
  int type;
  const Visit* visits;  ///< From the start.
  int count;
  int firstAt = INT_MAX, first = 0, secondAt = INT_MAX, second = 0;

  HOST_DEVICE const Vehicle& vehicle() const { return model.vehicles[type]; }
  HOST_DEVICE int stop(int i) const {
    if (i == firstAt) return first;
    return i == secondAt ? second : visits[i + 1 - (i > firstAt) - (i > secondAt)].stop;
  }
  /// That of the start before the first stop, and of the end after the last.
  HOST_DEVICE int location(int i) const {
    return i < 0 ? vehicle().start : i == count ? vehicle().end : model.stops[stop(i)].location;
  }
  HOST_DEVICE double work(int i) const { return model.workAt(vehicle(), stop(i), location(i - 1)); }
};

/// What constraints find out about a route that keeps them.
struct Tally {
  double cost = 0;  ///< Beyond that of the vehicle, its distance and its duration.
  double duration = 0;
};

template <class T>
concept Constraint = requires(const Uses& uses, const Sequence& route, Tally& tally) {
  { T::isUsed(uses) } -> std::same_as<bool>;
  { T::admits(route, tally) } -> std::same_as<bool>;
};

}  // namespace incumbent::routing
