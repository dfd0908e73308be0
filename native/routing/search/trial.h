// One ruin and recreate, and its acceptance test.
#pragma once

#include <cfloat>

#include "routing/search/recreate.h"
#include "routing/search/ruin.h"

namespace incumbent::routing {

/// What the overlay's routes add to the plan's score.
template <Variant kVariant, class Group>
HOST_DEVICE Score changeInRoutes(const Overlay<kVariant, Group>& overlay) {
  Score change{0, 0, 0};
  for (int number = 0; number < overlay.copyCount; ++number) {
    const Route &now = overlay.copy(number), &before = overlay.plan.routes[overlay.originalOf(number)];
    change.vehicles += (now.size > 0) - (before.size > 0);
    change.cost += now.cost - before.cost;
  }
  return change;
}

template <Variant kVariant, class Group>
class Trial {
  static constexpr bool kFull = kVariant == Variant::kFull;

 public:
  HOST_DEVICE Trial(Overlay<kVariant, Group>& overlay, const TrialParams& params, uint64_t number)
      : overlay_(overlay), model_(overlay.model), params_(params), random_{mix(params.seed, number), 0} {}

  /// Whether the overlay is to replace its part of the plan.
  HOST_DEVICE_LONG bool run() {
    threshold_ = -params_.temperature * logf(float(random_.fraction()) + 1e-12f);
    if (isCoupled()) change.cost = -lesser(couplingCostOf(overlay_, overlay_.plan.linked), DBL_MAX / 4);
    if (!Ruin<kVariant, Group>(overlay_, params_, random_).run()) return false;
    sortPending();
    if (!recreate()) return false;
    if (!areFeasible()) return false;
    if (model_.typeCount > 1) reassignVehicles(overlay_, uint32_t(random_.next()));
    if (kFull && !areFeasible()) return false;
    const Score routes = changeInRoutes(overlay_);
    change.vehicles = routes.vehicles;
    change.cost += routes.cost;
    if (!isCoupled()) return passes();
    // Timing the linked routes takes longer than the rest of a trial, and most trials fail without it.
    const double least = couplingCostOf(overlay_);
    if (exchanged_ == 0 && change.vehicles >= 0 && change.cost + least >= threshold_) return false;
    linked = touchesLinked() ? linkedCostOf(overlay_) : overlay_.plan.linked;
    change.cost += couplingCostOf(overlay_, linked);
    return linked.added < kInfinity && passes();
  }

  /// By how many temperatures the trial has passed; infinite if it gains more than cost.
  HOST_DEVICE double margin() const {
    if (change.promotions > 0 || change.unserved < 0 || absences_ < 0 ||
        (model_.fewestVehicles && change.vehicles < 0))
      return kInfinity;
    return greater(0.0, (threshold_ - change.cost) / params_.temperature);
  }

  /// What the overlay adds to the plan's score.
  Score change{0, 0, 0};
  LinkedCost linked;

 private:
  HOST_DEVICE bool areFeasible() const {
    for (int number = 0; number < overlay_.copyCount; ++number) {
      if (!overlay_.copy(number).feasible) return false;
    }
    return true;
  }

  HOST_DEVICE bool isCoupled() const { return kFull && model_.couplesRoutes(); }

  HOST_DEVICE bool touchesLinked() const {
    for (int number = 0; number < overlay_.copyCount; ++number) {
      if (overlay_.copy(number).linked || overlay_.plan.routes[overlay_.originalOf(number)].linked)
        return true;
    }
    return false;
  }

  HOST_DEVICE void sortPending() {
    ScratchHeader& header = *overlay_.scratch.header;
    const int rule = random_.below(Rules<kVariant>{model_}.times() ? kLateFirst : kNearFirst),
              count = overlay_.pendingCount;
    const bool absentFirst = random_.below(2);
    const uint64_t seed = random_.next();
    const auto wasAbsent = [&](int number) { return header.pending[number].wasAbsent; };
    const bool hasUnserved = model_.uses.levels && overlay_.group.find(0, count, wasAbsent) < count;
    overlay_.group.each(count, [&](int number) {
      const Task& task = model_.tasks[header.pending[number].task];
      const Window& span = model_.stops[task.first].span;
      const float noise = float(fraction(mix(seed, number)));
      const float key = rule < kByChance      ? noise
                        : rule < kByLoad      ? -task.loadShare * (1 + 1e-3f * noise)
                        : rule < kFarFirst    ? -task.depotDistance
                        : rule < kNearFirst   ? task.depotDistance
                        : rule < kNarrowFirst ? float(span.close - span.open)
                        : rule < kEarlyFirst  ? float(span.open)
                                              : float(-span.close);
      const bool isUnserved = header.pending[number].wasAbsent && task.required();
      const bool goesFirst = absentFirst && (isUnserved || (hasUnserved && task.urgency > 0));
      header.keys[number] = goesFirst ? -1e30f * (2 * task.urgency + (isUnserved ? 1 : 0.5f * noise)) : key;
    });
    overlay_.group.each(count, [&](int number) {
      const float key = header.keys[number];
      int rank = 0;
      for (int other = 0; other < number; ++other) rank += header.keys[other] <= key;
      for (int other = number + 1; other < count; ++other) rank += header.keys[other] < key;
      header.order[rank] = uint8_t(number);
    });
  }

  HOST_DEVICE_LONG bool recreate() {
    const bool explores = random_.below(kExploreOneIn) == 0;
    Perturbation perturbation{0, params_.blink, explores ? random_.fraction() : 1,
                              explores && model_.uses.forbiddenArcs};
    const bool opens = !params_.repair || !model_.fewestVehicles;
    const bool scansAll = params_.repair && overlay_.plan.seedCount <= kMostScannedStops;

    // An insertion seldom lowers a route's cost, so a trial is lost once it has spent all that it could gain.
    int unserved = 0;
    double prizes = 0;
    for (int number = 0; number < overlay_.pendingCount; ++number) {
      const Pending pending = overlay_.pending(number);
      if (!pending.wasAbsent) continue;
      const Task& task = model_.tasks[pending.task];
      task.required() ? void(++unserved) : void(prizes += task.prize);
    }
    const Score ruined = changeInRoutes(overlay_);
    const bool onCostAlone = unserved == 0 && model_.typeCount == 1 && !model_.uses.forbiddenArcs &&
                             !model_.uses.penalizedArcs && !explores &&
                             !(model_.fewestVehicles && ruined.vehicles < 0);
    double allowance = onCostAlone ? threshold_ + prizes - ruined.cost : kInfinity;
    if (isCoupled()) allowance -= change.cost + couplingCostOf(overlay_);
    const bool heedsLinks = kFull && model_.uses.links && random_.below(kHeedLinksOneIn) == 0;

    for (int turn = 0; turn < overlay_.pendingCount; ++turn) {
      Pending& pending = overlay_.pending(overlay_.scratch.header->order[turn]);
      const Task& task = model_.tasks[pending.task];
      const bool wasAbsent = pending.wasAbsent;
      perturbation.seed = random_.next();
      if (kFull && model_.balanceCost > 0) perturbation.longest = longestOf(overlay_);
      const bool ignoresPrize = explores && perturbation.seed >> 62 != 0;
      Recreate<kVariant, Group> step(overlay_, pending.task, perturbation,
                                     lesser(allowance, ignoresPrize ? kInfinity : task.prize));
      const bool ends = params_.repair || (perturbation.seed >> 8) % kEndsOneIn == 0;
      const Placement placement =
          step.cheapest({params_.neighbours, ends, scansAll && wasAbsent, opens, heedsLinks || wasAbsent});
      const bool placed = placement.route >= 0;
      if (placed && !step.place(placement)) return false;
      overlay_.group.once([&] { pending.placed = placed; });
      if (onCostAlone) allowance -= placed ? placement.cost : task.prize;
      if (allowance < 0 || (!placed && task.required() && unserved == 0)) return false;
      if (placed != wasAbsent) continue;
      const int sign = placed ? -1 : 1;
      if (task.required()) {
        change.unserved += sign;
        absences_ += sign * int64_t(overlay_.plan.absences[pending.task]);
        ++exchanged_;
      } else {
        change.cost += sign * task.prize;
      }
    }
    return true;
  }

  HOST_DEVICE bool passes() {
    if (model_.uses.levels && exchanged_ > 0) {
      const double added = leadingWeight(
          overlay_.pendingCount,
          [&](int number) -> const Task& { return model_.tasks[overlay_.pending(number).task]; },
          [&](int number) {
            return int(!overlay_.pending(number).placed) - int(overlay_.pending(number).wasAbsent);
          });
      change.promotions = added < 0;
      if (added != 0) return added < 0;
    }
    if (change.unserved < 0) return true;
    // Tasks that have long been absent are the hard ones, so it pays to leave out others in their place.
    if (params_.repair && absences_ != 0) return absences_ < 0;
    if (change.unserved > 0) return false;
    if (model_.fewestVehicles && change.vehicles != 0 && !params_.repair) return change.vehicles < 0;
    const bool isSamePlan = exchanged_ == 0 && fabs(change.cost) <= 1e-9 * params_.temperature;
    return !isSamePlan && change.cost < threshold_;
  }

  Overlay<kVariant, Group>& overlay_;
  const Model& model_;
  const TrialParams& params_;
  Random random_;
  double threshold_ = 0;
  int64_t absences_ = 0;
  int exchanged_ = 0;
};

}  // namespace incumbent::routing
