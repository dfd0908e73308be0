// The costs and rules that are no route's own: the longest duration, and lags between routes.
#pragma once

#include "routing/cpu/links.h"
#include "routing/search/overlay.h"

namespace incumbent::routing {

/// The longest duration of a route, as the trial has them.
template <Variant kVariant, class Group>
HOST_DEVICE double longestOf(const Overlay<kVariant, Group>& overlay) {
  double longest = 0;
  overlay.group.each(overlay.plan.routeCount,
                     [&](int index) { longest = greater(longest, overlay.routeAt(index).duration); });
  return overlay.group.reduce(longest, [](double a, double b) { return greater(a, b); });
}

/// Times the linked routes together. `changed` takes the place of the route `index`, or is a new one.
template <Variant kVariant, class Group>
HOST_DEVICE_LONG LinkedCost linkedCostOf([[maybe_unused]] const Overlay<kVariant, Group>& overlay,
                                         [[maybe_unused]] const Sequence* changed = nullptr,
                                         [[maybe_unused]] int index = -1) {
#ifdef __CUDA_ARCH__
  return {};
#else
  LinkedRoutes& linked = LinkedRoutes::local();
  if (changed) linked.add(*changed);
  for (int other = 0; other < overlay.plan.routeCount; ++other) {
    const Route& route = overlay.routeAt(other);
    if (other != index && route.size > 0 && route.linked)
      linked.add(Rules<kVariant>{overlay.model}.sequenceOf(route));
  }
  return linked.settle(overlay.plan.linked.passes);
#endif
}

/// Sets `plan.linked` for a plan that has not come from a trial.
template <Variant kVariant>
void timeLinked(const Overlay<kVariant, SingleLane>& overlay, PlanView& plan) {
  plan.linked.passes = overlay.model.stopCount;
  plan.linked = linkedCostOf(overlay);
}

/// What the plan costs beyond its routes and prizes, as the trial has it. Without `linked`, the least.
template <Variant kVariant, class Group>
HOST_DEVICE double couplingCostOf(const Overlay<kVariant, Group>& overlay, LinkedCost linked = {}) {
  const double rate = overlay.model.balanceCost;
  return linked.added + (rate > 0 ? rate * greater(longestOf(overlay), linked.longest) : 0);
}

}  // namespace incumbent::routing
