// Annealing on the CPU: each thread runs one trial after another on its own plan, or its own part of one.
#include <deque>

#include "routing/cpu/host_plan.h"
#include "routing/cpu/limiter.h"
#include "routing/search/trial.h"

namespace incumbent::routing {
namespace {

template <Variant kVariant>
BatchResult anneal(HostPlan<kVariant>& state, const Subproblem& subproblem, const Limiter& limiter) {
  state.load(subproblem);
  const Model& model = state.model;
  if (kVariant == Variant::kFull && model.uses.links) timeLinked(state.overlay(), state.plan);
  const TrialParams& params = subproblem.params;
  std::vector<Part::Tour> best = state.tours();
  std::vector<int> changed;  // The routes in which the plan differs from the best.
  std::vector<bool> isChanged(best.size());
  Score sinceBest{};

  int64_t trials = 0;
  for (; state.plan.seedCount > 0 && limiter.allows(trials); ++trials) {
    if (params.repair) {
      if (state.plan.unservedCount == 0) break;
      for (int k = 0; k < std::min(state.plan.unservedCount, kMostCounted); ++k)
        ++state.plan.absences[state.plan.unserved[k]];
    }
    auto overlay = state.overlay();
    Trial<kVariant, SingleLane> trial(overlay, params, trials);
    if (!trial.run()) continue;
    state.commit(overlay);
    state.plan.linked = trial.linked;
    for (int number = 0; number < overlay.copyCount; ++number) {
      const int index = overlay.originalOf(number);
      if (!isChanged[index]) changed.push_back(index);
      isChanged[index] = true;
    }
    sinceBest = {sinceBest.unserved + trial.change.unserved, sinceBest.vehicles + trial.change.vehicles,
                 sinceBest.cost + trial.change.cost, sinceBest.promotions + trial.change.promotions};
    if (!sinceBest.beats({}, model.fewestVehicles)) continue;
    for (const int index : changed) {
      best[index] = state.tourOf(index);
      isChanged[index] = false;
    }
    changed.clear();
    sinceBest = {};
  }
  return {state.partOf(state.tours()), state.partOf(std::move(best)),
          params.repair ? state.absences() : std::vector<int>(), trials};
}

template <Variant kVariant>
class Chains final : public Searcher {
 public:
  Chains(const Tables& tables, const Resources& resources, int threads)
      : model_(tables.view()), pool_(resources.threadPool()), threads_(threads) {}

  int concurrency() const override { return threads_; }

  std::vector<BatchResult> step(const std::vector<Subproblem>& subproblems, Budget budget,
                                const StopFlag& stop) override {
    while (states_.size() < subproblems.size()) states_.emplace_back(model_);
    std::vector<BatchResult> results(subproblems.size());
    const int count = int(subproblems.size());
    Team(*pool_, count).forEach(count, [&](int i) {
      results[i] = anneal<kVariant>(states_[i], subproblems[i], Limiter(budget, stop));
    });
    return results;
  }

 private:
  const Model model_;
  std::shared_ptr<ThreadPool> pool_;
  int threads_;
  std::deque<HostPlan<kVariant>> states_;
};

}  // namespace

std::unique_ptr<Searcher> makeCpuSearcher(const Tables& tables, const Resources& resources, int threads) {
  return withVariant(tables.model, [&](auto variant) -> std::unique_ptr<Searcher> {
    return std::make_unique<Chains<variant>>(tables, resources, threads);
  });
}

}  // namespace incumbent::routing
