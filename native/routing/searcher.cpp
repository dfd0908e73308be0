#include "routing/searcher.h"

#include <algorithm>

namespace incumbent::routing {

std::vector<int> poolSizes(const Model& model, const Subproblem& subproblem) {
  std::vector<int> sizes(model.typeCount);
  for (const Part::Tour& tour : subproblem.part.tours) ++sizes[tour.type];
  for (int type = 0; type < model.typeCount; ++type)
    sizes[type] += std::min(subproblem.spare[type], kSpareRoutes + sizes[type] / kUsedPerSpareRoute);
  return sizes;
}

void listAbsent(const Model& model, std::span<const int> tasks, Part& part) {
  std::vector<bool> served(model.callCount);
  for (const Part::Tour& tour : part.tours) {
    for (const int stop : tour.stops) served[stop] = true;
  }
  for (const int task : tasks) {
    if (!served[model.tasks[task].first]) part.absent.push_back(task);
  }
}

}  // namespace incumbent::routing
