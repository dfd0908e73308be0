#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace incumbent {

class Crew;

/// A budget of busy threads, lent out batch by batch in order of arrival, so that a long solve cannot
/// starve a short one. The borrower's own thread counts against the budget.
class ThreadPool {
 public:
  explicit ThreadPool(int size) : size_(size) {}
  ~ThreadPool();

  /// The pool that all Node environments of the process share. The first call fixes its size.
  static std::shared_ptr<ThreadPool> shared(int size);

  int size() const { return size_; }
  /// Counts threads that are busy outside the pool against its budget, which never falls below one.
  void addOutsiders(int count);
  /// How many teams are waiting for their turn.
  int queued() const;

 private:
  friend class Team;
  struct Invitation {
    std::shared_ptr<Crew> crew;
    int member;
  };

  std::shared_ptr<Crew> lend(int wanted);
  void takeBack(Crew& crew);
  void wakeFirstInLine();
  void serve();

  const int size_;
  mutable std::mutex mutex_;
  std::condition_variable invited_;
  std::deque<std::condition_variable*>
      line_;  ///< One for each waiting team, so that only the first is woken.
  int lent_ = 0, helpersLent_ = 0, outsiders_ = 0;
  bool closing_ = false;
  std::deque<Invitation> invitations_;
  std::vector<std::thread> helpers_;
};

/// The calling thread and up to `wanted - 1` helpers, for one batch. Helpers spin between loops, so a
/// team should live for milliseconds. How many it gets varies: no result may depend on that.
class Team {
 public:
  Team(ThreadPool& pool, int wanted) : pool_(pool), crew_(pool.lend(wanted)) {}
  ~Team() { pool_.takeBack(*crew_); }
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  int size() const;

  /// Calls `body(i)` once for each i below `count`, and returns when all have. If one throws, as when memory
  /// runs out, others may be left out, and its exception is thrown here once none is running.
  template <class Body>
  void forEach(int count, const Body& body) {
    run(count, &body, [](const void* erased, int i) { (*static_cast<const Body*>(erased))(i); });
  }

 private:
  void run(int count, const void* body, void (*call)(const void*, int));

  ThreadPool& pool_;
  std::shared_ptr<Crew> crew_;
};

}  // namespace incumbent
