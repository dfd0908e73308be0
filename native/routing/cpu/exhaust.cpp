// Solves a tiny problem exactly: the best route for each set of tasks and each type, then the best partition.
#include <algorithm>

#include "routing/cpu/construction.h"

namespace incumbent::routing {
namespace {

using Set = unsigned;

/// Tries every order of every set of tasks, since without the triangle inequality no prefix can be ruled out.
class Orderings {
 public:
  Orderings(const Model& model, int type, std::vector<int> locked, const StopFlag& stop)
      : best(size_t(1) << model.taskCount, {type, kInfinity, {}}),
        model_(model),
        stop_(stop),
        stops_(std::move(locked)),
        visits_(model.stopCount + 2),
        sums_(visits_.size() * Rules<Kind::kRich>{model}.width()) {
    route_.type = type;
    route_.visits = visits_.data();
    route_.sums = sums_.data();
    extend(0, 0);
  }

  std::vector<Part::Trip> best;

 private:
  void extend(Set begun, Set onBoard) {
    stop_.throwIfRequested();
    if (onBoard == 0) {
      layOut<Kind::kRich>(Solo(), model_, route_, int(stops_.size()), [&](int i) { return stops_[i]; });
      if (route_.feasible && route_.cost < best[begun].cost) best[begun] = {route_.type, route_.cost, stops_};
    }
    for (int number = 0; number < model_.taskCount; ++number) {
      const Task& task = model_.tasks[number];
      const Set bit = Set(1) << number;
      if ((begun & bit && !(onBoard & bit)) || !model_.qualifies(route_.type, task)) continue;
      stops_.push_back(task.first + (onBoard & bit ? 1 : 0));
      extend(begun | bit, task.stops == 2 ? onBoard ^ bit : onBoard);
      stops_.pop_back();
    }
  }

  const Model& model_;
  const StopFlag& stop_;
  std::vector<int> stops_;
  std::vector<Visit> visits_;
  std::vector<double> sums_;
  Route route_{};
};

struct Cover {
  Score score;
  std::vector<const Part::Trip*> trips;
};

/// Gives one more vehicle its turn at each set of tasks.
void addVehicle(const Model& model, const std::vector<Part::Trip>& trips, std::vector<Cover>& covers) {
  for (Set all = Set(covers.size()); all-- > 0;) {
    Cover best{{1, 0, kInfinity}, {}};
    for (Set own = all;; own = (own - 1) & all) {
      const Cover& rest = covers[all ^ own];
      const bool isUsed = !trips[own].stops.empty();
      const Score score{0, rest.score.vehicles + isUsed, rest.score.cost + trips[own].cost};
      if (score.cost < kInfinity && score.beats(best.score, model.fewestVehicles)) {
        best = {score, rest.trips};
        if (isUsed) best.trips.push_back(&trips[own]);
      }
      if (own == 0) break;
    }
    covers[all] = std::move(best);
  }
}

}  // namespace

Part exhaust(const Model& model, const Assignment& locked, const StopFlag& stop) {
  std::vector<Cover> covers(size_t(1) << model.taskCount, {{0, 0, kInfinity}, {}});
  covers[0].score.cost = 0;
  std::vector<std::vector<Part::Trip>> tripsByType;
  for (int type = 0; type < model.typeCount; ++type) {
    const auto trip = std::ranges::find(locked.part.trips, type, &Part::Trip::type);
    const bool isLocked = trip != locked.part.trips.end();
    tripsByType.push_back(Orderings(model, type, isLocked ? trip->stops : std::vector<int>(), stop).best);
    const int vehicles = isLocked ? 1 : std::min(locked.spare[type], model.taskCount);
    for (int k = 0; k < vehicles; ++k) addVehicle(model, tripsByType.back(), covers);
  }

  Part best;
  Score least{model.taskCount + 1, 0, 0};
  for (Set served = 0; served < covers.size(); ++served) {
    Score score = covers[served].score;
    if (score.cost == kInfinity) continue;
    std::vector<int> absent;
    for (int task = 0; task < model.taskCount; ++task) {
      if (served >> task & 1) continue;
      absent.push_back(task);
      model.tasks[task].required() ? void(++score.unserved) : void(score.cost += model.tasks[task].prize);
    }
    if (!score.beats(least, model.fewestVehicles)) continue;
    least = score;
    best = {{}, std::move(absent)};
    for (const Part::Trip* trip : covers[served].trips) best.trips.push_back(*trip);
  }
  return best;
}

}  // namespace incumbent::routing
