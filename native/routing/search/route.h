// A route laid out by position, with the sums that price an insertion in constant time.
#pragma once

#include "routing/constraints/all.h"
#include "routing/constraints/duration.h"
#include "routing/constraints/load.h"

namespace incumbent::routing {

/// Marks a leg whose end has changed.
constexpr double kUnmeasured = -1;

/// Position 0 is the start, and `size + 1` the end.
struct Route {
  Visit* visits;
  double* sums;
  int type, size;
  int room;  ///< The most stops that its memory holds.
  bool feasible;
  bool linked;      ///< It has a stop that is. This and the next are only in the full variant.
  int16_t reloads;  ///< Among its `size`.
  double slack;     ///< Capacity left at the start, in the first dimension.
  double distance, duration;
  double busy;  ///< Its duration without the waiting.
  double cost;  ///< Zero if it is empty.
};

/// Which constraints apply, and where their sums lie.
template <Variant kVariant>
struct Rules {
  static constexpr bool kRich = kVariant >= Variant::kRich, kFull = kVariant == Variant::kFull;
  const Model& model;

  HOST_DEVICE bool times() const { return kVariant == Variant::kTimed || (kRich && model.uses.times); }
  HOST_DEVICE bool timetables() const { return kFull && model.uses.timetables; }
  HOST_DEVICE bool segments() const { return kRich && model.uses.durations; }
  HOST_DEVICE bool lateness() const { return kFull && model.uses.lateness; }
  HOST_DEVICE bool breaks() const { return kFull && model.uses.breaks; }
  HOST_DEVICE bool releases() const { return kFull && model.uses.releases; }
  HOST_DEVICE bool reloads() const { return kFull && model.uses.reloads; }
  HOST_DEVICE bool shipments() const { return kRich && model.uses.shipments; }
  HOST_DEVICE int profiledDimensions() const {
    return kRich && model.uses.loadProfile ? model.dimensions : 0;
  }

  /// The numbers that each position keeps.
  HOST_DEVICE int width() const { return loadOffset() + 3 * profiledDimensions(); }

  HOST_DEVICE WindowSums& windowsAt(const Route& route, int position) const {
    return at<WindowSums>(route, position, 0);
  }
  HOST_DEVICE DurationSums& durationsAt(const Route& route, int position) const {
    return at<DurationSums>(route, position, 2);
  }
  HOST_DEVICE TripSums& tripAt(const Route& route, int position) const {
    return at<TripSums>(route, position, model.layout.trip);
  }
  HOST_DEVICE LatenessSums& latenessAt(const Route& route, int position) const {
    return at<LatenessSums>(route, position, model.layout.lateness);
  }
  /// For each number of breaks behind it. `windowsAt` then has the loosest of them.
  HOST_DEVICE WindowSums* restedAt(const Route& route, int position) const {
    return &at<WindowSums>(route, position, breaks() ? model.layout.rested : 0);
  }
  HOST_DEVICE LoadSums& loadAt(const Route& route, int position, int dimension) const {
    return at<LoadSums>(route, position, loadOffset() + 3 * dimension);
  }

  HOST_DEVICE Sequence sequenceOf(const Route& route) const {
    return {model, route.type, route.visits, route.size};
  }

 private:
  HOST_DEVICE int loadOffset() const {
    return kFull ? model.layout.load : (times() ? 2 : 0) + (segments() ? 6 : 0);
  }

  template <class Sums>
  HOST_DEVICE Sums& at(const Route& route, int position, int offset) const {
    return *reinterpret_cast<Sums*>(route.sums + position * width() + offset);
  }
};

}  // namespace incumbent::routing
