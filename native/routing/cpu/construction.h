// Ways to a first plan. solvers/routing/session.ts documents each.
#pragma once

#include <optional>

#include "routing/searcher.h"

namespace incumbent::routing {

BatchResult insertAbsent(const Model& model, const Subproblem& subproblem, Budget budget, int forced,
                         bool appends, const StopFlag& stop);
Part savings(const Model& model, int vehicles, const StopFlag& stop);
std::optional<Part> solveExactly(const Model& model, const Subproblem& locked, Budget budget,
                                 const StopFlag& stop);

}  // namespace incumbent::routing
