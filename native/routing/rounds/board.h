// A round runs thousands of trials on a few plans, and commits all that pass and do not collide. Each
// function here is the work of one group in one kernel, and the kernels follow one another, so no group ever
// waits for another.
#pragma once

#include "routing/search/trial.h"

namespace incumbent::routing {

/// One plan's scalars.
struct Replica {
  Orders orders;
  uint32_t round;  ///< Never repeats, so that a new claim outranks all old ones.
  int wantedCount;
  bool mayBeAbsent;  ///< Whether the tasks need to be gone through.
  Score best;
};

/// A draft that has passed. Its stops follow one another in a list of their own.
struct Proposal {
  int routes, tasks;  ///< No routes means no proposal.
  unsigned long long claim;
  int indices[kMostCopies], sizes[kMostCopies];
  Loose changed[kMostLoose];  ///< The tasks that it serves or leaves out anew.
};

/// Routes as the host writes and reads them: for each, a cost, a size, and `room` places for stops.
struct Listing {
  double* costs;
  int *sizes, *stops;
};

/// All arrays but the model's hold the replicas' shares, or the trials', one after another.
struct Board {
  Model model;
  int replicas, trials;
  int routeCount, room, deskPositions, width;
  const int *firstOfType, *typeOf, *seeds;
  Replica* states;
  Route* routes;
  Visit* visits;
  double* sums;
  Place* places;
  int *spare, *wanted, *absences;
  unsigned long long* claims;  ///< For each route, then each task.
  Proposal* proposals;
  int* proposedStops;
  Listing current, best;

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
            wanted + replica * model.taskCount,
            states[replica].wantedCount,
            absences + replica * model.taskCount};
  }
};

HOST_DEVICE void raise(unsigned long long* claim, unsigned long long value) {
#ifdef __CUDA_ARCH__
  atomicMax(claim, value);
#else
  if (value > *claim) *claim = value;
#endif
}

/// For each route of each replica, once its stops are all marked absent: builds it from the current listing.
template <Kind kKind, class Group>
HOST_DEVICE void unpack(const Group& group, const Board& board, int item) {
  const int replica = item / board.allRoutes(), index = item % board.allRoutes();
  const size_t listed = size_t(replica) * board.routeCount + index, first = size_t(item) * (board.room + 2);
  group.once([&] {
    Route& route = board.routes[item];
    route.visits = board.visits + first;
    route.sums = board.sums + first * board.width;
    route.type = board.typeOf[index];
  });
  assign<kKind>(group, board.model, board.planOf(replica), index,
                index < board.routeCount ? board.current.sizes[listed] : 0,
                [&](int i) { return board.current.stops[listed * board.room + i]; });
}

/// For each trial: runs it and, if it passes, writes it down and claims the routes and absent tasks that it
/// uses.
template <Kind kKind, class Group>
HOST_DEVICE void propose(const Group& group, const Board& board, int item, int roundOffset, Sheet* sheet) {
  const int replica = item % board.replicas;
  const Orders orders = board.states[replica].orders;
  const uint64_t round = board.states[replica].round + roundOffset;
  const PlanView plan = board.planOf(replica);
  Draft<kKind, Group> draft{group, board.model, plan, {sheet, board.deskPositions}};
  const auto outgrows = [&](int number) { return draft.copy(number).size > board.room; };
  const bool passes = Trial<kKind, Group>(draft, orders, round << 32 | item).run() &&
                      group.find(0, draft.copyCount, outgrows) == draft.copyCount;
  Proposal& proposal = board.proposals[item];
  group.once([&] { proposal.routes = passes ? draft.copyCount : 0; });
  if (!passes) return;

  // A random rank, made unique by the trial's number.
  const unsigned long long claim = round << 32 | mix(round, item) >> 52 << 20 | item;
  unsigned long long* const claims = board.claimsOf(replica);
  int* stops = board.proposedStops + size_t(item) * board.deskPositions;
  for (int number = 0; number < draft.copyCount; ++number) {
    const Route& copy = draft.copy(number);
    group.each(copy.size, [&](int i) { stops[i] = copy.visits[i + 1].stop; });
    stops += copy.size;
  }
  group.each(draft.copyCount, [&](int number) {
    proposal.indices[number] = draft.originalOf(number);
    proposal.sizes[number] = draft.copy(number).size;
    raise(claims + draft.originalOf(number), claim);
  });
  const int tasks = group.gather(
      proposal.changed, draft.looseCount, [&](int number) { return draft.loose(number); },
      [&](int number) { return draft.loose(number).placed == draft.loose(number).wasAbsent; });
  group.each(tasks, [&](int k) { raise(claims + board.routeCount + proposal.changed[k].task, claim); });
  group.once([&] {
    proposal.tasks = tasks;
    proposal.claim = claim;
  });
}

/// For each trial: if it holds all its claims, writes its routes into the plan. Changes to separate routes
/// add up.
template <Kind kKind, class Group>
HOST_DEVICE void commit(const Group& group, const Board& board, int item) {
  const Proposal& proposal = board.proposals[item];
  if (proposal.routes == 0) return;
  const int replica = item % board.replicas, claimed = proposal.routes + proposal.tasks;
  const auto isLost = [&](int k) {
    const int at = k < proposal.routes ? proposal.indices[k]
                                       : board.routeCount + proposal.changed[k - proposal.routes].task;
    return board.claimsOf(replica)[at] != proposal.claim;
  };
  if (group.find(0, claimed, isLost) < claimed) return;

  const PlanView plan = board.planOf(replica);
  const int* stops = board.proposedStops + size_t(item) * board.deskPositions;
  for (int number = 0; number < proposal.routes; stops += proposal.sizes[number++]) {
    assign<kKind>(group, board.model, plan, proposal.indices[number], proposal.sizes[number],
                  [&](int i) { return stops[i]; });
  }
  group.each(proposal.tasks, [&](int k) {
    if (!proposal.changed[k].placed) markAbsent(board.model, plan, proposal.changed[k].task);
  });
}

template <class Group>
HOST_DEVICE void list(const Group& group, const Board& board, int replica, const Listing& listing) {
  group.each(board.routeCount, [&](int index) {
    const Route route = board.routes[size_t(replica) * board.allRoutes() + index];
    const size_t listed = size_t(replica) * board.routeCount + index;
    listing.costs[listed] = route.cost;
    listing.sizes[listed] = route.size;
    for (int i = 0; i < route.size; ++i) listing.stops[listed * board.room + i] = route.visits[i + 1].stop;
  });
}

/// For each replica, after some rounds: counts its spare vehicles and absent tasks again, and lists it if it
/// is at its best.
template <class Group>
HOST_DEVICE void tally(const Group& group, const Board& board, int replica, int rounds) {
  const Model& model = board.model;
  const PlanView plan = board.planOf(replica);
  Replica& state = board.states[replica];
  const auto add = [](auto a, auto b) { return a + b; };
  Score score{0, 0, 0};
  for (int type = 0; type < model.typeCount; ++type) {
    const int first = plan.firstOfType[type], count = plan.firstOfType[type + 1] - first;
    int used = 0;
    group.each(count, [&](int k) {
      used += plan.routes[first + k].size > 0;
      score.cost += plan.routes[first + k].cost;
    });
    score.vehicles += used = group.reduce(used, add);
    group.once([&] { plan.spare[type] = count - used; });
  }
  if (state.mayBeAbsent) {
    const auto isAbsent = [&](int task) { return plan.places[model.tasks[task].first].route == kAbsent; };
    score.unserved = group.gather(
        plan.wanted, model.taskCount, [](int task) { return task; },
        [&](int task) { return model.tasks[task].required() && isAbsent(task); });
    group.each(score.unserved, [&](int k) { plan.absences[plan.wanted[k]] += rounds; });
    group.each(model.uses.prizes ? model.taskCount : 0, [&](int task) {
      if (!model.tasks[task].required() && isAbsent(task)) score.cost += model.tasks[task].prize;
    });
  }
  score.cost = group.reduce(score.cost, add);
  const bool isBest = score.beats(state.best, model.fewestVehicles);
  if (isBest) list(group, board, replica, board.best);
  group.once([&] {
    state.round += rounds;
    state.wantedCount = score.unserved;
    if (isBest) state.best = score;
  });
}

/// The kernels but for `propose`, which alone needs a desk.
enum class Chore { kUnpack, kCommit, kTally, kList };

template <Kind kKind, Chore kChore, class Group>
HOST_DEVICE void doChore(const Group& group, const Board& board, int item, [[maybe_unused]] int rounds) {
  if constexpr (kChore == Chore::kUnpack) unpack<kKind>(group, board, item);
  if constexpr (kChore == Chore::kCommit) commit<kKind>(group, board, item);
  if constexpr (kChore == Chore::kTally) tally(group, board, item, rounds);
  if constexpr (kChore == Chore::kList) list(group, board, item, board.current);
}

}  // namespace incumbent::routing
