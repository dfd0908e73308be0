// Annealing on the CPU: each thread runs one trial after another on its own plan, or its own part of one.
#include <deque>

#include "routing/cpu/pace.h"
#include "routing/cpu/workshop.h"
#include "routing/search/trial.h"

namespace incumbent::routing {
namespace {

template <Kind kKind>
Returned anneal(Workshop<kKind>& shop, const Assignment& assignment, const Pace& pace) {
  shop.load(assignment);
  const Model& model = shop.model;
  const Orders& orders = assignment.orders;
  std::vector<Part::Trip> best = shop.trips();
  std::vector<int> changed;  // The routes in which the plan differs from the best.
  std::vector<bool> isChanged(best.size());
  Score behind{0, 0, 0};

  int64_t trials = 0;
  for (; shop.plan.seedCount > 0 && pace.allows(trials); ++trials) {
    if (orders.squeeze) {
      if (shop.plan.wantedCount == 0) break;
      for (int k = 0; k < std::min(shop.plan.wantedCount, 64); ++k) ++shop.plan.absences[shop.plan.wanted[k]];
    }
    auto draft = shop.draft();
    Trial<kKind, Solo> trial(draft, orders, trials);
    if (!trial.run()) continue;
    shop.commit(draft);
    for (int number = 0; number < draft.copyCount; ++number) {
      const int index = draft.originalOf(number);
      if (!isChanged[index]) changed.push_back(index);
      isChanged[index] = true;
    }
    behind = {behind.unserved + trial.change.unserved, behind.vehicles + trial.change.vehicles,
              behind.cost + trial.change.cost};
    if (!behind.beats({0, 0, 0}, model.fewestVehicles)) continue;
    for (const int index : changed) {
      best[index] = shop.tripOf(index);
      isChanged[index] = false;
    }
    changed.clear();
    behind = {0, 0, 0};
  }
  return {shop.partOf(shop.trips()), shop.partOf(std::move(best)),
          orders.squeeze ? shop.absences() : std::vector<int>(), trials};
}

template <Kind kKind>
class Chains final : public Searcher {
 public:
  Chains(const Tables& tables, const Resources& resources, int threads)
      : model_(tables.view()), pool_(resources.threadPool()), threads_(threads) {}

  int breadth() const override { return threads_; }

  std::vector<Returned> step(const std::vector<Assignment>& assignments, Budget budget,
                             const StopFlag& stop) override {
    while (shops_.size() < assignments.size()) shops_.emplace_back(model_);
    std::vector<Returned> returned(assignments.size());
    sideBySide(*pool_, int(assignments.size()),
               [&](int i) { returned[i] = anneal<kKind>(shops_[i], assignments[i], Pace(budget, stop)); });
    return returned;
  }

 private:
  const Model model_;
  std::shared_ptr<ThreadPool> pool_;
  int threads_;
  /// Each on cache lines of its own.
  struct alignas(128) Shop : Workshop<kKind> {
    using Workshop<kKind>::Workshop;
  };
  std::deque<Shop> shops_;
};

}  // namespace

std::unique_ptr<Searcher> makeCpuSearcher(const Tables& tables, const Resources& resources, int threads) {
  return withKind(tables.model, [&](auto kind) -> std::unique_ptr<Searcher> {
    return std::make_unique<Chains<kind>>(tables, resources, threads);
  });
}

}  // namespace incumbent::routing
