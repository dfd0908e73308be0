#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace incumbent {

/// Holds one lazily made resource. Once published, the value never changes.
template <class T>
class Cell {
 public:
  Cell() = default;
  explicit Cell(std::shared_ptr<T> value) : value_(std::move(value)) {}

  /// Threads that race may each call `make`; one value wins and the others are discarded.
  template <class Make>
  std::shared_ptr<T> get(Make&& make) {
    if (auto existing = load()) return existing;
    return publish(make());
  }

 private:
// GCC 12's atomic<shared_ptr> unlocks with relaxed order, which ThreadSanitizer reports as a race.
#if defined(__cpp_lib_atomic_shared_ptr) && !defined(__SANITIZE_THREAD__)
  std::shared_ptr<T> load() const { return value_.load(); }
  std::shared_ptr<T> publish(const std::shared_ptr<T>& made) {
    std::shared_ptr<T> winner;
    return value_.compare_exchange_strong(winner, made) ? made : winner;
  }

  std::atomic<std::shared_ptr<T>> value_;
#else
  std::shared_ptr<T> load() const {
    std::lock_guard lock(mutex_);
    return value_;
  }
  std::shared_ptr<T> publish(const std::shared_ptr<T>& made) {
    std::lock_guard lock(mutex_);
    if (!value_) value_ = made;
    return value_;
  }

  mutable std::mutex mutex_;
  std::shared_ptr<T> value_;
#endif
};

}  // namespace incumbent
