// The cheapest route of one type of vehicle for every set of a few tasks, by dynamic programming.
#pragma once

#include <optional>
#include <vector>

#include "routing/cpu/limiter.h"

namespace incumbent::routing {

/// A bit for each task.
using TaskSet = unsigned;

/// Counts steps of work against a budget.
struct Effort {
  const Limiter& limiter;
  int64_t steps = 0;

  /// False once the budget is spent, or the work is to stop.
  bool spend(int64_t count) { return limiter.allows(steps += count, 1); }
};

/// For each set, a tour that begins with the `locked` stops; its cost is infinite if there is none. The stops
/// of the tasks must be the model's first. Absent if the effort runs out.
std::optional<std::vector<Part::Tour>> bestRoutes(const Model& model, int type,
                                                  const std::vector<int>& locked, Effort& effort);

/// The same for the constraints that labels lack, and about how many sequences that goes through.
std::vector<Part::Tour> enumerateRoutes(const Model& model, int type, const std::vector<int>& locked);
double sequencesOf(const Model& model, int type);

}  // namespace incumbent::routing
