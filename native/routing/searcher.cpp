#include "routing/searcher.h"

#include <algorithm>

namespace incumbent::routing {

std::vector<int> poolSizes(const Model& model, const Assignment& assignment) {
  std::vector<int> sizes(model.typeCount);
  for (const Part::Trip& trip : assignment.part.trips) ++sizes[trip.type];
  for (int type = 0; type < model.typeCount; ++type)
    sizes[type] += std::min(assignment.spare[type], 4 + sizes[type] / 16);
  return sizes;
}

void listAbsent(const Model& model, std::span<const int> tasks, Part& part) {
  std::vector<bool> served(model.stopCount);
  for (const Part::Trip& trip : part.trips) {
    for (const int stop : trip.stops) served[stop] = true;
  }
  for (const int task : tasks) {
    if (!served[model.tasks[task].first]) part.absent.push_back(task);
  }
}

}  // namespace incumbent::routing
