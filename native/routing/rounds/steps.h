// A round runs thousands of trials on a few plans, and commits all that pass and do not collide. Each
// function here is the work of one group in one kernel, and the kernels follow one another, so no group ever
// waits for another.
#pragma once

#include "routing/search/trial.h"

namespace incumbent::routing {

/// One plan's scalars.
struct Replica {
  TrialParams params;
  uint32_t round;  ///< Never repeats, so that a new claim outranks all old ones.
  int unservedCount;
  bool mayBeAbsent;  ///< Whether the tasks need to be gone through.
  Score best;
  int promotions = 0;
};

/// The routes that an accepted trial would change. Their stops are in `proposedStops`.
struct Proposal {
  int routes, tasks;  ///< No routes means no proposal.
  uint32_t rank;
  bool won, promotes;
  int indices[kMostCopies], sizes[kMostCopies];
  Pending changed[kMostPending];  ///< The tasks that it serves or leaves out anew.
};

/// Routes as the host writes and reads them: for each, a cost, a size, and `room` places for stops.
struct PackedRoutes {
  double* costs;
  int *sizes, *stops;
};

/// What the kernels read and write. All arrays but the model's hold the replicas' shares, or the trials', one
/// after another.
struct Buffers {
  Model model;
  int replicas, trials;
  int routeCount, room, scratchPositions, width;
  const int *firstOfType, *typeOf, *seeds;
  Replica* states;
  Route* routes;
  Visit* visits;
  double* sums;
  Place* places;
  int *spare, *unserved, *absences;
  unsigned long long* claims;  ///< For each route, then each task.
  Proposal* proposals;
  int* proposedStops;
  PackedRoutes current, best;

  /// With the one of each type that stays empty.
  HOST_DEVICE int allRoutes() const { return routeCount + model.typeCount; }
  HOST_DEVICE unsigned long long* claimsOf(size_t replica) const {
    return claims + replica * (routeCount + model.taskCount);
  }
  HOST_DEVICE PlanView planOf(size_t replica) const {
    return {routes + replica * allRoutes(),
            routeCount,
            firstOfType,
            spare + replica * model.typeCount,
            places + replica * model.stopCount,
            seeds,
            model.stopCount,
            unserved + replica * model.taskCount,
            states[replica].unservedCount,
            absences + replica * model.taskCount};
  }
};

/// A proposal's bids for its routes and tasks. A later round or auction outbids all before it, and a bid in
/// the auction after the last marks what is won.
template <class Group>
struct Bidder {
  const Group& group;
  const Buffers& buffers;
  int item, roundOffset;

  HOST_DEVICE Proposal& proposal() const { return buffers.proposals[item]; }
  HOST_DEVICE bool isContending() const { return proposal().routes > 0 && !proposal().won; }

  HOST_DEVICE void bid(int auction) const {
    group.each(count(), [&](int k) {
#ifdef __CUDA_ARCH__
      atomicMax(&claim(k), bidIn(auction));
#else
      if (bidIn(auction) > claim(k)) claim(k) = bidIn(auction);
#endif
    });
  }
  HOST_DEVICE bool leads(int auction) const {
    return group.find(0, count(), [&](int k) { return claim(k) != bidIn(auction); }) == count();
  }
  /// Whether none of what it needs has been won.
  HOST_DEVICE bool isFree() const {
    return group.find(0, count(), [&](int k) { return claim(k) >> 30 == bidIn(kAuctions) >> 30; }) == count();
  }

 private:
  HOST_DEVICE int count() const { return proposal().routes + proposal().tasks; }
  HOST_DEVICE unsigned long long& claim(int k) const {
    const Proposal& own = proposal();
    unsigned long long* const claims = buffers.claimsOf(item % buffers.replicas);
    if (k < own.routes) return claims[own.indices[k]];
    const int task = own.changed[k - own.routes].task, first = buffers.model.tasks[task].group;
    return claims[buffers.routeCount + (first >= 0 ? first : task)];
  }
  HOST_DEVICE unsigned long long bidIn(int auction) const {
    const uint64_t round = buffers.states[item % buffers.replicas].round + roundOffset;
    return round << 32 | uint32_t(auction) << 30 | proposal().rank;
  }
};

/// For each route of each replica, once its stops are all marked absent: builds it from `current`.
template <Variant kVariant, class Group>
HOST_DEVICE void unpack(const Group& group, const Buffers& buffers, int item) {
  const int replica = item / buffers.allRoutes(), index = item % buffers.allRoutes();
  const size_t listed = size_t(replica) * buffers.routeCount + index,
               first = size_t(item) * (buffers.room + 2);
  group.once([&] {
    Route& route = buffers.routes[item];
    route.visits = buffers.visits + first;
    route.sums = buffers.sums + first * buffers.width;
    route.type = buffers.typeOf[index];
  });
  assign<kVariant>(group, buffers.model, buffers.planOf(replica), index,
                   index < buffers.routeCount ? buffers.current.sizes[listed] : 0,
                   [&](int i) { return buffers.current.stops[listed * buffers.room + i]; });
}

/// For each trial: runs it and, if it passes, writes down what it changes and bids for that.
template <Variant kVariant, class Group>
HOST_DEVICE void propose(const Group& group, const Buffers& buffers, int item, int roundOffset,
                         ScratchHeader* header) {
  const int replica = item % buffers.replicas;
  const TrialParams params = buffers.states[replica].params;
  const uint64_t round = buffers.states[replica].round + roundOffset;
  const PlanView plan = buffers.planOf(replica);
  Overlay<kVariant, Group> overlay{group, buffers.model, plan, {header, buffers.scratchPositions}};
  const auto outgrows = [&](int number) { return overlay.copy(number).size > buffers.room; };
  Trial<kVariant, Group> trial(overlay, params, round << 32 | item);
  const bool passes = trial.run() && group.find(0, overlay.copyCount, outgrows) == overlay.copyCount;
  Proposal& proposal = buffers.proposals[item];
  int routes = 0;
  int* stops = buffers.proposedStops + size_t(item) * buffers.scratchPositions;
  for (int number = 0; passes && number < overlay.copyCount; ++number) {
    const Route &copy = overlay.copy(number), &original = plan.routes[overlay.originalOf(number)];
    const auto differs = [&](int i) { return copy.visits[i + 1].stop != original.visits[i + 1].stop; };
    if (copy.size == original.size && group.find(0, copy.size, differs) == copy.size) continue;
    group.each(copy.size, [&](int i) { stops[i] = copy.visits[i + 1].stop; });
    group.once([&] {
      proposal.indices[routes] = overlay.originalOf(number);
      proposal.sizes[routes] = copy.size;
    });
    stops += copy.size;
    ++routes;
  }
  group.once([&] { proposal.routes = routes; });
  if (routes == 0) return;

  const int tasks = group.gather(
      proposal.changed, overlay.pendingCount, [&](int number) { return overlay.pending(number); },
      [&](int number) { return overlay.pending(number).placed == overlay.pending(number).wasAbsent; });
  // Twelve bits for the margin, and the trial's number to make it unique.
  const uint32_t margin = uint32_t(lesser(4095.0, kBidResolution * trial.margin()));
  group.once([&] {
    proposal.tasks = tasks;
    proposal.rank = margin << 18 | item;
    proposal.won = false;
    proposal.promotes = trial.change.promotions > 0;
  });
  Bidder<Group>{group, buffers, item, roundOffset}.bid(0);
}

/// For each trial, after an auction: if it leads on all that it needs, marks that as won.
template <class Group>
HOST_DEVICE void award(const Bidder<Group>& bidder, int auction) {
  if (!bidder.isContending() || !bidder.leads(auction)) return;
  bidder.bid(kAuctions);
  bidder.group.once([&] { bidder.proposal().won = true; });
}

/// For each trial, after the last auction: if it has won, writes its routes into the plan. Changes to
/// separate routes add up.
template <Variant kVariant, class Group>
HOST_DEVICE void commit(const Bidder<Group>& bidder) {
  const Group& group = bidder.group;
  const Buffers& buffers = bidder.buffers;
  const Proposal& proposal = bidder.proposal();
  if (proposal.routes == 0 || !(proposal.won || bidder.leads(kAuctions - 1))) return;

  const int item = bidder.item, replica = item % buffers.replicas;
  const PlanView plan = buffers.planOf(replica);
  const int* stops = buffers.proposedStops + size_t(item) * buffers.scratchPositions;
  for (int number = 0; number < proposal.routes; stops += proposal.sizes[number++]) {
    assign<kVariant>(group, buffers.model, plan, proposal.indices[number], proposal.sizes[number],
                     [&](int i) { return stops[i]; });
  }
  // Winners may write this at once, but all write the same.
  if (proposal.promotes)
    group.once([&] { buffers.states[replica].promotions = buffers.states[replica].best.promotions + 1; });
  group.each(proposal.tasks, [&](int k) {
    if (!proposal.changed[k].placed) markAbsent(buffers.model, plan, proposal.changed[k].task);
  });
}

template <class Group>
HOST_DEVICE void pack(const Group& group, const Buffers& buffers, int replica, const PackedRoutes& packed) {
  group.each(buffers.routeCount, [&](int index) {
    const Route route = buffers.routes[size_t(replica) * buffers.allRoutes() + index];
    const size_t listed = size_t(replica) * buffers.routeCount + index;
    packed.costs[listed] = route.cost;
    packed.sizes[listed] = route.size;
    for (int i = 0; i < route.size; ++i) packed.stops[listed * buffers.room + i] = route.visits[i + 1].stop;
  });
}

/// For each replica, after some rounds: counts its spare vehicles and absent tasks again, and packs it if it
/// is at its best.
template <class Group>
HOST_DEVICE void evaluate(const Group& group, const Buffers& buffers, int replica, int rounds) {
  const Model& model = buffers.model;
  const PlanView plan = buffers.planOf(replica);
  Replica& state = buffers.states[replica];
  const auto add = [](auto a, auto b) { return a + b; };
  Score score{0, 0, 0, state.promotions};
  double longest = 0;
  for (int type = 0; type < model.typeCount; ++type) {
    const int first = plan.firstOfType[type], count = plan.firstOfType[type + 1] - first;
    int used = 0;
    group.each(count, [&](int k) {
      used += plan.routes[first + k].size > 0;
      score.cost += plan.routes[first + k].cost;
      longest = greater(longest, plan.routes[first + k].duration);
    });
    score.vehicles += used = group.reduce(used, add);
    group.once([&] { plan.spare[type] = count - used; });
  }
  int unservedCount = 0;
  if (state.mayBeAbsent) {
    const auto isAbsent = [&](int task) { return plan.places[model.tasks[task].first].route == kAbsent; };
    unservedCount = group.gather(
        plan.unserved, model.taskCount, [](int task) { return task; },
        [&](int task) { return model.tasks[task].required() && isAbsent(task); });
    group.each(unservedCount, [&](int k) { plan.absences[plan.unserved[k]] += rounds; });
    score.unserved = unservedCount;
    group.each(model.uses.prizes ? model.taskCount : 0, [&](int task) {
      if (!model.tasks[task].required() && isAbsent(task)) score.cost += model.tasks[task].prize;
    });
  }
  score.cost = group.reduce(score.cost, add);
  score.cost += model.balanceCost * group.reduce(longest, [](double a, double b) { return greater(a, b); });
  const bool isBest = score.beats(state.best, model.fewestVehicles);
  if (isBest) pack(group, buffers, replica, buffers.best);
  group.once([&] {
    state.round += rounds;
    state.unservedCount = unservedCount;
    if (isBest) state.best = score;
  });
}

/// The kernels but for `propose`, which alone needs scratch memory.
enum class RoundStep { kUnpack, kAward, kRebid, kCommit, kEvaluate, kPack };

/// How far the rounds have come since the last evaluation.
struct RoundIndex {
  int rounds = 0, auction = 0;
};

template <Variant kVariant, RoundStep kStep, class Group>
HOST_DEVICE void doStep(const Group& group, const Buffers& buffers, int item, RoundIndex when) {
  [[maybe_unused]] const Bidder<Group> bidder{group, buffers, item, when.rounds};
  if constexpr (kStep == RoundStep::kUnpack) unpack<kVariant>(group, buffers, item);
  if constexpr (kStep == RoundStep::kAward) award(bidder, when.auction);
  if constexpr (kStep == RoundStep::kRebid) {
    if (bidder.isContending() && bidder.isFree()) bidder.bid(when.auction);
  }
  if constexpr (kStep == RoundStep::kCommit) commit<kVariant>(bidder);
  if constexpr (kStep == RoundStep::kEvaluate) evaluate(group, buffers, item, when.rounds);
  if constexpr (kStep == RoundStep::kPack) pack(group, buffers, item, buffers.current);
}

}  // namespace incumbent::routing
