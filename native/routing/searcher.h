// What the TypeScript side of ruin and recreate sees of a back end. solvers/routing/session.ts documents it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "routing/search/plan.h"
#include "routing/tables.h"
#include "runtime/resources.h"
#include "runtime/stages.h"

namespace incumbent::routing {

/// A plan, or the part of one that a thread is to work on.
struct Part {
  struct Tour {
    int type;
    double cost;
    std::vector<int> stops;
  };
  std::vector<Tour> tours;
  std::vector<int> absent;
  /// Set by `timeTogether`: the cost that is no tour's own, and the legs of each tour's breaks in turn.
  double coupling = 0;
  std::vector<int> breakLegs{};
};

struct Subproblem {
  Part part;
  std::vector<int> spare;     ///< For each type, how many more vehicles it may use.
  std::vector<int> absences;  ///< For each task, or empty.
  TrialParams params;
};

struct BatchResult {
  Part current, best;
  std::vector<int> absences;
  int64_t trials;
};

/// For each subproblem. Whichever is spent first ends the batch.
struct Budget {
  int64_t trials;
  double seconds;
};

class Searcher {
 public:
  virtual ~Searcher() = default;
  virtual std::vector<BatchResult> step(const std::vector<Subproblem>& subproblems, Budget budget,
                                        const StopFlag& stop) = 0;
  /// How many trials it runs at once.
  virtual int concurrency() const = 0;
  virtual GraphStats graphStats() const { return {}; }
};

/// A thread for each subproblem. The tables must outlive it.
std::unique_ptr<Searcher> makeCpuSearcher(const Tables& tables, const Resources& resources, int threads);
/// A share of the warps for each subproblem, which must be a whole plan. Defined only in a build with CUDA.
std::unique_ptr<Searcher> makeCudaSearcher(const Tables& tables, const Resources& resources, bool graphs);

/// Calls `body` with the model's variant as a compile-time constant.
template <class Body>
auto withVariant(const Model& model, Body body) {
  if (model.variant == Variant::kPlain) return body(std::integral_constant<Variant, Variant::kPlain>());
  if (model.variant == Variant::kTimed) return body(std::integral_constant<Variant, Variant::kTimed>());
  if (model.variant == Variant::kRich) return body(std::integral_constant<Variant, Variant::kRich>());
  return body(std::integral_constant<Variant, Variant::kFull>());
}

/// How many routes of each type a subproblem is given: those in use, and some to spare.
std::vector<int> poolSizes(const Model& model, const Subproblem& subproblem);

/// Lists as absent those of the tasks that the part's tours do not serve.
void listAbsent(const Model& model, std::span<const int> tasks, Part& part);

}  // namespace incumbent::routing
