// Solves a small problem exactly: the best route of each type for each set of tasks, then a set partition.
#include <algorithm>
#include <bit>

#include "routing/cpu/best_routes.h"
#include "routing/cpu/construction.h"

namespace incumbent::routing {
namespace {

/// The stage of one vehicle: for each set of tasks, the part of it that this vehicle serves.
struct Stage {
  int type;
  std::vector<TaskSet> shares;
};

class Partition {
 public:
  Partition(const Model& model, Effort& effort)
      : model_(model), effort_(effort), scores_(size_t(1) << model.taskCount, {0, 0, kInfinity}) {
    scores_[0].cost = 0;
  }

  /// Adds a stage for each of the `vehicles` of a type, until one gains nothing. False if the effort runs
  /// out.
  bool add(std::vector<Part::Tour> tours, int vehicles) {
    const int type = int(tours_.size());
    tours_.push_back(std::move(tours));
    std::vector<double> costs;
    for (const Part::Tour& tour : tours_.back()) costs.push_back(tour.cost);
    for (int stage = 0; stage < vehicles; ++stage) {
      if (!addStage(type, costs)) return false;
      if (std::ranges::count(stages_.back().shares, 0u) == std::ssize(scores_)) break;
    }
    return true;
  }

  Part best() const {
    TaskSet chosen = 0;
    Score least{INT64_MAX, 0, 0};
    for (TaskSet served = 0; served < scores_.size(); ++served) {
      Score score = scores_[served];
      if (score.cost == kInfinity) continue;
      for (int number = 0; number < model_.taskCount; ++number) {
        const Task& task = model_.tasks[number];
        if (served >> number & 1) continue;
        task.required() ? void(++score.unserved) : void(score.cost += task.prize);
      }
      const double gained = leadingWeight(
          model_.taskCount, [&](int number) -> const Task& { return model_.tasks[number]; },
          [&](int number) { return int(served >> number & 1) - int(chosen >> number & 1); });
      if (gained != 0 ? gained > 0 : score.beats(least, model_.fewestVehicles))
        least = score, chosen = served;
    }
    Part part;
    for (int task = 0; task < model_.taskCount; ++task) {
      if (!(chosen >> task & 1)) part.absent.push_back(task);
    }
    for (auto stage = stages_.rbegin(); stage != stages_.rend(); ++stage) {
      const TaskSet own = stage->shares[chosen];
      if (const Part::Tour& tour = tours_[stage->type][own]; !tour.stops.empty()) part.tours.push_back(tour);
      chosen ^= own;
    }
    return part;
  }

 private:
  bool addStage(int type, const std::vector<double>& costs) {
    const TaskSet all = TaskSet(scores_.size() - 1);
    const bool isLocked = !tours_[type][0].stops.empty();
    std::vector<Score> next(scores_.size(), {1, 0, kInfinity});
    std::vector<TaskSet> shares(scores_.size());
    std::vector<TaskSet> routes, covered;
    for (TaskSet set = 0; set <= all; ++set) {
      if (costs[set] < kInfinity) routes.push_back(set);
      if (scores_[set].cost < kInfinity) covered.push_back(set);
    }
    const auto join = [&](TaskSet own, TaskSet rest) {
      const Score score{0, scores_[rest].vehicles + (isLocked || own != 0), scores_[rest].cost + costs[own]};
      if (score.cost < kInfinity && score.beats(next[own | rest], model_.fewestVehicles))
        next[own | rest] = score, shares[own | rest] = own;
    };
    // Each set of the shorter list is joined with every set that it leaves free.
    const bool byRoutes = routes.size() <= covered.size();
    for (const TaskSet one : byRoutes ? routes : covered) {
      const TaskSet free = all ^ one;
      if (!effort_.spend((int64_t(1) << std::popcount(free)) / kJoinsPerStep + 1)) return false;
      for (TaskSet other = 0;; other = (other - free) & free) {
        byRoutes ? join(one, other) : join(other, one);
        if (other == free) break;
      }
    }
    // Where it does no better, a vehicle that may stay at home does.
    for (TaskSet set = 0; set <= all && !isLocked; ++set) {
      if (scores_[set].cost < kInfinity && !next[set].beats(scores_[set], model_.fewestVehicles))
        next[set] = scores_[set], shares[set] = 0;
    }
    for (Score& score : next) score.unserved = 0;
    scores_ = std::move(next);
    stages_.push_back({type, std::move(shares)});
    return true;
  }

  const Model& model_;
  Effort& effort_;
  std::vector<Score> scores_;  ///< For each set of tasks, that of the vehicles so far.
  std::vector<std::vector<Part::Tour>> tours_;
  std::vector<Stage> stages_;
};

/// Whether labels hold all that a route's feasibility and cost depend on.
bool suitsLabels(const Model& model) {
  const Uses& uses = model.uses;
  const auto isConditional = [&](const Vehicle& it) {
    return std::ranges::any_of(std::span(model.breaks + it.firstBreak, it.breaks),
                               [](const Break& rest) { return rest.onlyIfWorking || rest.maxLoad >= 0; });
  };
  return !(uses.softTimes || uses.reloads || uses.releases || uses.aparts || uses.serviceCosts ||
           uses.changeCosts) &&
         std::ranges::none_of(std::span(model.vehicles, model.typeCount), isConditional);
}

/// Whether a plan's cost is the sum of its routes', and a timetable finds the best schedule of each.
bool isProvable(const Model& model) {
  const Uses& uses = model.uses;
  if (model.couplesRoutes() || uses.groups) return false;
  if (!uses.softTimes) return true;
  const bool periods =
      std::ranges::any_of(std::span(model.vehicles, model.typeCount),
                          [&](const Vehicle& it) { return model.profiles[it.profile].periods > 0; });
  return !uses.durations && !(periods && (uses.roadLimits || uses.lags || uses.breaks)) &&
         !(uses.lags && (uses.breaks || uses.manyWindows));
}

}  // namespace

std::optional<Part> solveExactly(const Model& model, const Subproblem& locked, Budget budget,
                                 const StopFlag& stop) {
  const Limiter limiter(budget, stop);
  Effort effort{limiter};
  const bool byLabels = suitsLabels(model);
  double sequences = 0;
  for (int type = 0; !byLabels && type < model.typeCount; ++type) sequences += sequencesOf(model, type);
  if (!isProvable(model) || sequences > kMostEnumerated) return {};
  Partition partition(model, effort);
  for (int type = 0; type < model.typeCount; ++type) {
    const auto tour = std::ranges::find(locked.part.tours, type, &Part::Tour::type);
    const bool isLocked = tour != locked.part.tours.end();
    const std::vector<int> head = isLocked ? tour->stops : std::vector<int>();
    auto routes = byLabels ? bestRoutes(model, type, head, effort) : enumerateRoutes(model, type, head);
    const int vehicles = isLocked ? 1 : std::min(locked.spare[type], model.taskCount);
    if (!routes || !effort.spend(std::ssize(*routes)) || !partition.add(std::move(*routes), vehicles))
      return {};
  }
  return partition.best();
}

}  // namespace incumbent::routing
