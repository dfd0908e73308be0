// Distances and times between locations.
#pragma once

#include "routing/model.h"

namespace incumbent::routing {

constexpr double kEarthRadius = 6'371'008.8;

HOST_DEVICE double rounded(double distance, Rounding rounding) {
  // A cast is one instruction on any processor, which floor is not. From 2^52 on, every number is whole.
  const auto down = [](double value) { return value < 0x1p52 ? double(int64_t(value)) : value; };
  switch (rounding) {
    case Rounding::kNearest:
      return down(distance + 0.5);
    case Rounding::kUp:
      return down(distance) + (down(distance) < distance);
    case Rounding::kOneDecimal:
      return down(distance * 10) / 10;
    default:
      return distance;
  }
}

HOST_DEVICE_LONG double greatCircle(const double* a, const double* b) {
  const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
  return 2 * kEarthRadius * asin(lesser(1.0, sqrt(x * x + y * y + z * z) / 2));
}

HOST_DEVICE double measure(const Model& model, int from, int to) {
  const double* at = model.coordinates;
  if (model.spherical) return rounded(greatCircle(at + 3 * from, at + 3 * to), model.rounding);
  const double x = at[2 * from] - at[2 * to], y = at[2 * from + 1] - at[2 * to + 1];
  return rounded(sqrt(x * x + y * y), model.rounding);
}

/// One location's row and column of a matrix.
struct IncidentArcs {
  const double *out, *in;
  size_t inStride;
};

/// One profile's roads. Only a rich problem has several profiles, open routes or forbidden arcs.
template <Variant kVariant>
struct Roads {
  const Model& model;
  Profile profile;

  HOST_DEVICE Roads(const Model& model, int type)
      : model(model),
        profile(kVariant >= Variant::kRich ? model.profiles[model.vehicles[type].profile]
                                           : model.firstProfile) {}

  /// Infinite if the arc is forbidden.
  HOST_DEVICE double distance(int from, int to) const {
    if (kVariant >= Variant::kRich && (from | to) < 0) return 0;
    return profile.distance ? profile.distance[size_t(from) * model.locationCount + to]
                            : measure(model, from, to);
  }

  /// The same, for many `from` and one `to`: along a row of the matrix, where that will do.
  HOST_DEVICE double distanceInto(int from, int to) const {
    return model.symmetric ? distance(to, from) : distance(from, to);
  }

  /// Only where there is a matrix.
  HOST_DEVICE IncidentArcs arcsAt(int location) const {
    const size_t count = model.locationCount;
    const double* const row = profile.distance + location * count;
    return model.symmetric ? IncidentArcs{row, row, 1}
                           : IncidentArcs{row, profile.distance + location, count};
  }

  HOST_DEVICE static bool forbids(double distance) {
    return kVariant >= Variant::kRich && distance == kInfinity;
  }
  /// A forbidden arc is counted apart, and adds nothing to a route's distance or time.
  HOST_DEVICE static double length(double distance) { return forbids(distance) ? 0 : distance; }

  HOST_DEVICE double trueLength(int from, int to, double distance) const {
    if ((from | to) < 0 || forbids(distance)) return 0;
    return profile.length ? profile.length[size_t(from) * model.locationCount + to] : distance;
  }

  HOST_DEVICE double time(int from, int to, double distance) const {
    if (kVariant >= Variant::kRich && ((from | to) < 0 || forbids(distance))) return 0;
    return profile.duration ? profile.duration[size_t(from) * model.locationCount + to]
                            : distance * model.inverseSpeed;
  }
};

}  // namespace incumbent::routing
