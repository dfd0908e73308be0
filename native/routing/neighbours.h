#pragma once

#include <vector>

#include "routing/model.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent::routing {

/// For each stop, the `neighbourCount` others that could best come just before or after it.
std::vector<int> findNeighbours(const Model& model, ThreadPool& pool, int threads, const StopFlag& stop);

}  // namespace incumbent::routing
