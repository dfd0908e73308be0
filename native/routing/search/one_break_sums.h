// The sums of a route with one break, and one window at each stop. Unlike those of ordered_sums.h they are
// scans, which the lanes of a warp share.
#pragma once

#include "routing/search/route.h"

namespace incumbent::routing {

/// The function `t ↦ min(max(t + delay, floor), ceiling)`. The ceiling is the time that the break on this leg
/// gives.
struct ClampedMap {
  double delay, floor, ceiling;

  HOST_DEVICE friend ClampedMap join(ClampedMap a, ClampedMap b) {
    return {a.delay + b.delay, greater(a.floor + b.delay, b.floor),
            lesser(greater(a.ceiling + b.delay, b.floor), b.ceiling)};
  }
};

/// The route's `windowsAt` must hold its sums without the break, and `windowOf`, `workAt` and `driveFrom`
/// describe its positions. A leg counts only if the break keeps the whole route on time there, since an
/// insertion does not mend one that does not. Returns whether any leg counts.
template <class Group, class WindowOf, class WorkAt, class DriveFrom>
HOST_DEVICE bool sumOneBreak(const Group& group, const Model& model, const Route& route, WindowOf windowOf,
                             WorkAt workAt, DriveFrom driveFrom) {
  const Break rest = model.breaks[model.vehicles[route.type].firstBreak];
  const int last = route.size + 1, width = Rules<Variant::kFull>{model}.width(), offset = model.layout.rested;
  double* const sums = route.sums;
  const auto plain = [=](int at) -> WindowSums& { return *reinterpret_cast<WindowSums*>(sums + at * width); };
  const auto rested = [=](int at) { return reinterpret_cast<WindowSums*>(sums + at * width + offset); };
  // The earliest arrival after the break on the leg from a position, or infinity.
  const auto arrivalFrom = [&](int at, double drive) {
    const double leave = plain(at).leave;
    const double arrival = greater(leave + drive, rest.span.open) + rest.duration;
    return leave <= rest.span.close && arrival <= plain(at + 1).latest ? arrival : kInfinity;
  };
  const auto compose = [](ClampedMap a, ClampedMap b) { return join(a, b); };
  double soonest = kInfinity;
  group.scan(
      last + 1,
      [&](int at) -> ClampedMap {
        if (at == 0) return {0, -kInfinity, kInfinity};
        const double drive = driveFrom(at - 1), work = workAt(at), open = windowOf(at).open;
        return {drive + work, open + work, greater(arrivalFrom(at - 1, drive), open) + work};
      },
      compose,
      [&](int at, ClampedMap map) {
        rested(at)[0].leave = at < last && plain(at).leave <= rest.span.close ? plain(at).leave : kInfinity;
        rested(at)[1].leave = map.ceiling;
        soonest = lesser(soonest, map.ceiling);
      });
  // The same with time negated.
  group.scan(
      last,
      [&](int back) -> ClampedMap {
        if (back == 0) return {0, -kInfinity, kInfinity};
        const int at = last - back;
        const double drive = driveFrom(at), work = workAt(at), close = windowOf(at).close;
        const double leave = lesser(plain(at + 1).latest - drive - rest.duration, rest.span.close);
        return {drive + work, -close,
                arrivalFrom(at, drive) < kInfinity ? -lesser(leave - work, close) : kInfinity};
      },
      compose,
      [&](int back, ClampedMap map) {
        rested(last - back)[0].latest = -map.ceiling;
        rested(last - back)[1].latest = plain(last - back).latest;
      });
  return group.reduce(soonest, [](double a, double b) { return lesser(a, b); }) < kInfinity;
}

}  // namespace incumbent::routing
