// The GPU's rounds without a card: the code of the kernels, on the host.
#include <map>

#include "routing/cpu/construction.h"
#include "routing/host_machine.h"
#include "routing/problems.h"

namespace test {
namespace {

constexpr int kTasks = 90, kVehiclesOfType = 40;
constexpr int kMixes[] = {0,
                          kLongRoutes,
                          kWindows | kLongRoutes,
                          kWindows | kFewestVehicles,
                          kPrizes | kMixedFleet,
                          kShipments | kWindows,
                          kManyWindows | kPrizes,
                          kShipments | kWindows | kMixedFleet | kPrizes | kDurations | kLongRoutes,
                          kBreaks | kWindows | kLongRoutes,
                          kReloads | kWindows | kMixedFleet,
                          kGroups | kPrizes,
                          kBreaks | kSoftTimes | kShipments | kWindows};

Subproblem subproblemOf(const Model& model, const Part& part, uint32_t seed = 1, bool repair = false) {
  std::vector<int> spare(model.typeCount, kVehiclesOfType);
  for (const Part::Tour& tour : part.tours) --spare[tour.type];
  return {part, spare, {}, {seed, 3, repair, 10, 10, 0.01, 0.1, 20, 14, 1000}};
}

Part filled(const Model& model, Part part, int64_t tasks) {
  return insertAbsent(model, subproblemOf(model, part), {tasks, kInfinity}, 0, false, StopFlag()).current;
}

Part firstPlan(const Model& model) {
  Part part;
  for (int task = 0; task < model.taskCount; ++task) part.absent.push_back(task);
  for (int turn = 0; turn < 20; ++turn) part = filled(model, part, model.taskCount);
  return part;
}

double costOf(const Model& model, Part part) {
  timeTogether(model, part);
  double cost = part.coupling;
  for (const Part::Tour& tour : part.tours) cost += tour.cost;
  for (const int task : part.absent) cost += model.tasks[task].prize;
  return cost;
}

std::map<std::vector<int>, std::pair<int, double>> toursOf(const Part& part) {
  std::map<std::vector<int>, std::pair<int, double>> tours;
  for (const Part::Tour& tour : part.tours) tours[tour.stops] = {tour.type, tour.cost};
  return tours;
}

/// Each stop is served once or is absent, and the CPU finds each tour feasible at the cost that it claims.
void checkSound(const Model& model, const Part& part) {
  std::vector<int> seen(model.callCount);
  for (const Part::Tour& tour : part.tours) {
    for (const int stop : tour.stops) ++seen[stop];
  }
  for (const int task : part.absent) {
    for (int k = 0; k < model.tasks[task].stops; ++k) ++seen[model.tasks[task].first + k];
  }
  seen.resize(model.stopCount);
  CHECK_EQ(std::ranges::count(seen, 1), model.stopCount);
  CHECK(toursOf(filled(model, part, 0)) == toursOf(part));
}

template <class Lanes>
std::unique_ptr<Searcher> roundsOn(const Tables& tables, int concurrency) {
  return withVariant(tables.model, [&](auto variant) -> std::unique_ptr<Searcher> {
    return std::make_unique<Rounds<variant, HostMachine<variant, Lanes>>>(tables, concurrency);
  });
}

TEST("trials that run at once leave every replica sound, and improve it") {
  for (const int features : kMixes) {
    const Note note("features " + std::to_string(features));
    const Tables tables = problemWith(features, kTasks);
    const Model model = tables.view();
    const Part first = firstPlan(model);
    const auto rounds = roundsOn<OneLane>(tables, 48);
    std::vector<Part> plans(3, first);
    for (uint32_t batch = 0; batch < 4; ++batch) {
      // A change in the number of replicas allocates the buffers again.
      if (batch == 2) plans.pop_back();
      std::vector<Subproblem> subproblems;
      for (const Part& plan : plans) subproblems.push_back(subproblemOf(model, plan, batch));
      const std::vector<BatchResult> results = rounds->step(subproblems, {500, kInfinity}, StopFlag());
      for (size_t i = 0; i < plans.size(); ++i) {
        checkSound(model, plans[i] = results[i].current);
        checkSound(model, results[i].best);
        CHECK(costOf(model, results[i].best) < costOf(model, first));
      }
    }
  }
}

TEST("a repair finds room for the tasks of a dissolved tour") {
  const Tables tables = problemWith(kWindows | kLongRoutes | kFewestVehicles, kTasks);
  const Model model = tables.view();
  Part plan = firstPlan(model);
  plan.absent = plan.tours.back().stops;
  plan.tours.pop_back();
  const BatchResult results =
      roundsOn<OneLane>(tables, 32)
          ->step({subproblemOf(model, plan, 1, true)}, {4000, kInfinity}, StopFlag())[0];
  checkSound(model, results.best);
  CHECK_EQ(results.best.absent.size(), 0u);
  CHECK(results.best.tours.size() <= plan.tours.size());
}

TEST("a warp makes the same plans as a single lane") {
  for (const int features : kMixes) {
    const Note note("features " + std::to_string(features));
    const Tables tables = problemWith(features, kTasks);
    const Model model = tables.view();
    const Part first = firstPlan(model);
    const auto stepped = [&](std::unique_ptr<Searcher> rounds) {
      return rounds->step({subproblemOf(model, first)}, {1, kInfinity}, StopFlag())[0];
    };
    const BatchResult alone = stepped(roundsOn<OneLane>(tables, 3)),
                      together = stepped(roundsOn<Lockstep>(tables, 3));
    CHECK(toursOf(alone.current) != toursOf(first));
    checkSound(model, together.current);
    if (features & (kReloads | kSoftTimes)) continue;  // Each lane has a shortlist of its own.
    CHECK(toursOf(together.current) == toursOf(alone.current));
    CHECK(toursOf(together.best) == toursOf(alone.best));
  }
}

}  // namespace
}  // namespace test
