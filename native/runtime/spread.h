#pragma once

#include <algorithm>
#include <memory>

#include "runtime/thread_pool.h"

namespace incumbent {

/// Runs one loop on up to `threads` of a pool. With one thread or one task it leaves the pool alone.
struct Spread {
  std::shared_ptr<ThreadPool> pool;
  int threads = 1;

  template <class Body>
  void forEach(int tasks, const Body& body) const {
    if (threads > 1 && tasks > 1) return Team(*pool, std::min(threads, tasks)).forEach(tasks, body);
    for (int task = 0; task < tasks; ++task) body(task);
  }
};

}  // namespace incumbent
