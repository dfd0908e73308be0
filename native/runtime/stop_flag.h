#pragma once

#include <atomic>

#include "runtime/errors.h"

namespace incumbent {

/// Set from any thread, and polled by long work.
class StopFlag {
 public:
  void set(bool requested) { requested_.store(requested, std::memory_order_relaxed); }
  bool requested() const { return requested_.load(std::memory_order_relaxed); }
  void throwIfRequested() const {
    if (requested()) throw Stopped();
  }

 private:
  std::atomic<bool> requested_{false};
};

}  // namespace incumbent
