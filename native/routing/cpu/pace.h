#pragma once

#include <chrono>
#include <exception>
#include <vector>

#include "routing/searcher.h"

namespace incumbent::routing {

/// Tells when a batch has spent its budget or is to stop.
class Pace {
 public:
  Pace(Budget budget, const StopFlag& stop) : budget_(budget), stop_(stop) {}

  bool isStopped() const { return stop_.requested(); }

  bool allows(int64_t done, int checkEvery = 16) const {
    if (done >= budget_.trials) return false;
    if (done == 0 || done % checkEvery != 0) return true;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    return spent.count() < budget_.seconds && !stop_.requested();
  }

 private:
  const Budget budget_;
  const StopFlag& stop_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Calls `body(i)` for each i below `count` on a team of the pool, and passes on the first exception.
template <class Body>
void sideBySide(ThreadPool& pool, int count, Body body) {
  std::vector<std::exception_ptr> failures(count);
  Team(pool, count).forEach(count, [&](int i) {
    try {
      body(i);
    } catch (...) {
      failures[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace incumbent::routing
