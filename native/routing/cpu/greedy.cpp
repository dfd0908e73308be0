// Greedy insertion, and the rebuilding of infeasible routes that come from outside.
#include "routing/cpu/construction.h"
#include "routing/cpu/host_plan.h"
#include "routing/cpu/limiter.h"
#include "routing/cpu/list_schedule.h"
#include "routing/search/recreate.h"

namespace incumbent::routing {
namespace {

template <Variant kVariant>
class GreedyInsertion {
  static constexpr bool kFull = kVariant == Variant::kFull;

 public:
  explicit GreedyInsertion(const Model& model) : model_(model), state_(model) {}

  BatchResult run(Subproblem subproblem, const Limiter& limiter, size_t forced, bool appends) {
    std::vector<int> queue = subproblem.part.absent, failed;
    state_.load(subproblem);
    for (int index = 0; index < state_.plan.routeCount; ++index) rebuild(index, failed);
    if (kFull && !keepsRelations()) removeRelated(failed);

    size_t tried = 0;
    for (; tried < queue.size() && limiter.allows(tried); ++tried) {
      if (isShortOfRoutes(subproblem)) break;
      const int task = queue[tried];
      if (kFull && appends && append(task)) continue;
      if (!insert(task, -1, tried < forced) && !(kFull && moveGroup(task))) failed.push_back(task);
    }
    Part part = state_.partOf(state_.tours());
    part.absent.assign(queue.begin() + tried, queue.end());
    part.absent.insert(part.absent.end(), failed.begin(), failed.end());
    return {part, {}, {}, int64_t(tried)};
  }

 private:
  /// Whether a type has used up its routes here, though it has more vehicles.
  bool isShortOfRoutes(const Subproblem& subproblem) {
    if (pool_.empty()) {
      pool_ = poolSizes(model_, subproblem);
      for (const Part::Tour& tour : subproblem.part.tours) --pool_[tour.type];
    }
    for (int type = 0; type < model_.typeCount; ++type) {
      if (state_.plan.spare[type] == 0 && pool_[type] < subproblem.spare[type]) return true;
    }
    return false;
  }

  /// Inserts a task where it is cheapest: in one route or, for -1, in any. In any, unless it is `forced`,
  /// that must cost less than its prize.
  bool insert(int task, int index, bool forced = false, bool appends = false) {
    auto overlay = state_.overlay();
    Perturbation perturbation{0, 0, 1, false};
    if (model_.balanceCost > 0) perturbation.longest = longestOf(overlay);
    Recreate<kVariant, SingleLane> step(overlay, task, perturbation,
                                        forced || index >= 0 ? kInfinity : model_.tasks[task].prize);
    const Placement placement =
        step.cheapest({0, false, true, true, true, kShortlistsInConstruction, index, appends});
    if (placement.route < 0 || !step.place(placement) || !overlay.copy(0).feasible) return false;
    state_.commit(overlay);
    return true;
  }

  /// List scheduling: puts a task at the end of the route in which it can begin soonest, and so delays no
  /// other.
  bool append(int task) {
    return std::ranges::any_of(soonestRoutes(state_, task),
                               [&](int index) { return insert(task, index, true, true); });
  }

  /// Gives a required task that does not fit beside its group an unused vehicle, with all of the group.
  bool moveGroup(int task) {
    const Task& own = model_.tasks[task];
    const int from = routeOfGroup(state_.overlay(), own);
    if (from < 0 || !own.required()) return false;
    const Part::Tour tour = state_.tourOf(from);
    std::vector<int> others, members;
    for (const int stop : tour.stops) {
      const int number = model_.stops[stop].task;
      if (number < 0 || model_.tasks[number].group != own.group)
        others.push_back(stop);
      else if (model_.tasks[number].first == stop)
        members.push_back(number);
    }
    members.push_back(task);
    const auto write = [&](int index, const std::vector<int>& stops) {
      for (const int member : members) markAbsent(model_, state_.plan, member);
      state_.write(index, int(stops.size()), [&](int i) { return stops[i]; });
    };
    while (!others.empty() && model_.isReload(others.back())) others.pop_back();
    for (int type = 0; type < model_.typeCount; ++type) {
      const int to = state_.overlay().findEmpty(type, 0);
      if (to < 0 || (others.empty() && type == tour.type)) continue;
      write(from, others);
      if (state_.plan.routes[from].feasible &&
          std::ranges::all_of(members, [&](int member) { return insert(member, to); }) && keepsLinks())
        return true;
      write(to, {});
      write(from, tour.stops);
    }
    return false;
  }

  /// Builds a route that is not feasible again, from as many of its tasks as fit, the most urgent first.
  void rebuild(int index, std::vector<int>& failed) {
    Part::Tour tour = state_.tourOf(index);
    const auto isBarred = [&](int stop) { return model_.bars(tour.type, stop); };
    if (state_.plan.routes[index].feasible && std::ranges::none_of(tour.stops, isBarred)) return;
    state_.write(index, model_.vehicles[tour.type].locked, [&](int i) { return tour.stops[i]; });
    std::vector<int>& stops = tour.stops;
    for (const int stop : stops) {
      if (const int task = model_.stops[stop].task; task >= 0) markAbsent(model_, state_.plan, task);
    }
    std::ranges::stable_sort(stops, std::greater(), [&](int stop) {
      const int task = model_.stops[stop].task;
      return task >= 0 ? model_.tasks[task].urgency : 0;
    });
    for (const int stop : stops) {
      const int task = model_.stops[stop].task;
      if (task < 0 || model_.tasks[task].first != stop || insert(task, index)) continue;
      failed.push_back(task);
    }
  }

  bool keepsRelations() {
    for (const Task& task : std::span(model_.tasks, model_.taskCount)) {
      const int route = state_.plan.places[task.first].route;
      for (const Task* other = &task; task.group >= 0 && route >= 0;) {
        other = model_.tasks + other->nextInGroup;
        const int theirs = state_.plan.places[other->first].route;
        if (theirs == route) break;
        if (theirs >= 0) return false;
      }
    }
    return keepsLinks();
  }

  bool keepsLinks() {
    if (model_.uses.links) timeLinked(state_.overlay(), state_.plan);
    return !model_.uses.links || state_.plan.linked.added < kInfinity;
  }

  /// Takes out every task that is tied to one on another route, or may be.
  void removeRelated(std::vector<int>& failed) {
    for (int index = 0; index < state_.plan.routeCount; ++index) {
      std::vector<int> stops = state_.tourOf(index).stops;
      std::erase_if(stops, [&](int stop) {
        const int number = model_.stops[stop].task;
        if (number < 0) return false;
        const Task& task = model_.tasks[number];
        if (task.group < 0 && !model_.terms[task.first].linked &&
            !model_.terms[task.first + task.stops - 1].linked)
          return false;
        if (stop == task.first) markAbsent(model_, state_.plan, number), failed.push_back(number);
        return true;
      });
      while (!stops.empty() && model_.isReload(stops.back())) stops.pop_back();
      state_.write(index, int(stops.size()), [&](int i) { return stops[i]; });
      rebuild(index, failed);
    }
  }

  const Model& model_;
  HostPlan<kVariant> state_;
  std::vector<int> pool_;  ///< The empty routes that each type began with.
};

}  // namespace

BatchResult insertAbsent(const Model& model, const Subproblem& subproblem, Budget budget, int forced,
                         bool appends, const StopFlag& stop) {
  return withVariant(model, [&](auto variant) {
    return GreedyInsertion<variant>(model).run(subproblem, Limiter(budget, stop), forced, appends);
  });
}

}  // namespace incumbent::routing
