// The algebra of time windows: how soon a vehicle can leave a stop, and how late it may reach one.
#pragma once

#include "routing/model.h"

namespace incumbent::routing {

/// The function `t ↦ max(t + delay, floor)`. Latest times are the same with time negated.
struct TimeMap {
  double delay, floor;

  HOST_DEVICE friend TimeMap join(TimeMap a, TimeMap b) {
    return {a.delay + b.delay, greater(a.floor + b.delay, b.floor)};
  }
};

/// What a route keeps at each position.
struct WindowSums {
  double leave;   ///< The earliest end of service.
  double latest;  ///< The latest arrival that keeps the rest of the route on time.
};

/// What a route with release times keeps at each position, of the trip that it is then on.
struct TripSums {
  double busy;    ///< From the beginning of its loading to leaving this position, without waiting.
  double latest;  ///< For that beginning.
};

/// The first of the windows of a stop or a break that is still open at this time, or null.
template <class Timed>
HOST_DEVICE const Window* windowAt(const Model& model, const Timed& timed, double time) {
  if (time > timed.span.close) return nullptr;
  if (timed.windows == 1) return &timed.span;
  const Window* window = model.windows + timed.firstWindow;
  while (time > window->close) ++window;
  return window;
}

/// The earliest beginning from this time on. Infinite if it is too late.
template <class Timed>
HOST_DEVICE double startWithin(const Model& model, const Timed& timed, double time) {
  if (time > timed.span.close) return kInfinity;
  time = greater(time, timed.span.open);
  return timed.windows == 1 || time > timed.span.close ? time
                                                       : greater(time, windowAt(model, timed, time)->open);
}

/// The latest beginning up to this time. Minus infinity if there is none.
template <class Timed>
HOST_DEVICE double startBy(const Model& model, const Timed& timed, double time) {
  if (timed.windows == 1) return time < timed.span.open ? -kInfinity : lesser(time, timed.span.close);
  for (int k = timed.windows; k-- > 0;) {
    const Window& window = model.windows[timed.firstWindow + k];
    if (window.open <= time) return lesser(time, window.close);
  }
  return -kInfinity;
}

/// `startWithin`, without the choice of windows where the variant has none.
template <Variant kVariant>
HOST_DEVICE double startOf(const Model& model, const Stop& stop, double arrival) {
  if (kVariant >= Variant::kRich) return startWithin(model, stop, arrival);
  return arrival > stop.span.close ? kInfinity : greater(arrival, stop.span.open);
}

}  // namespace incumbent::routing
