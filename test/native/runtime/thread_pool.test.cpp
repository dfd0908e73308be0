#include "runtime/thread_pool.h"

#include <atomic>
#include <latch>
#include <optional>

#include "fixture.h"

namespace incumbent {
namespace {

/// Starts a thread that borrows a team, and returns once it is in the queue.
std::thread queueUp(ThreadPool& pool, int wanted, std::function<void(Team&)> use) {
  const int ahead = pool.queued();
  std::thread thread([&pool, wanted, use] {
    Team team(pool, wanted);
    use(team);
  });
  while (pool.queued() == ahead) std::this_thread::yield();
  return thread;
}

TEST("threads: each index is visited once, loop after loop") {
  ThreadPool pool(4);
  for (int wanted = 1; wanted <= 4; ++wanted) {
    Team team(pool, wanted);
    CHECK_EQ(team.size(), wanted);
    for (int count = 0; count < 200; ++count) {
      std::vector<int> visits(count);
      team.forEach(count, [&](int i) { ++visits.at(i); });
      CHECK(visits == std::vector<int>(count, 1));
    }
  }
}

TEST("threads: all members of a team work at once") {
  ThreadPool pool(3);
  Team team(pool, 3);
  std::latch together(3);
  std::vector<std::thread::id> ids(3);
  team.forEach(3, [&](int i) {
    ids[i] = std::this_thread::get_id();
    together.arrive_and_wait();
  });
  CHECK(ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]);
}

TEST("threads: an exception on any member reaches the caller, and the team goes on") {
  ThreadPool pool(3);
  for (int wanted = 1; wanted <= 3; ++wanted) {
    Team team(pool, wanted);
    for (int thrower = 0; thrower < wanted; ++thrower) {
      std::latch together(wanted);
      THROWN(std::bad_alloc, team.forEach(wanted, [&](int i) {
        together.arrive_and_wait();
        if (i >= thrower) throw std::bad_alloc();
      }));
    }
    std::atomic<int> visits = 0;
    team.forEach(9, [&](int) { ++visits; });
    CHECK_EQ(visits.load(), 9);
  }
}

TEST("threads: concurrent teams never exceed the budget") {
  ThreadPool pool(3);
  std::atomic<int> lent = 0, visits = 0;
  onThreads(6, [&](int borrower) {
    for (int batch = 0; batch < 50; ++batch) {
      Team team(pool, 1 + (borrower + batch) % 4);
      CHECK((lent += team.size()) <= 3);
      team.forEach(8, [&](int) { ++visits; });
      lent -= team.size();
    }
  });
  CHECK_EQ(visits.load(), 6 * 50 * 8);
}

TEST("threads: a team gets only what is spare") {
  ThreadPool pool(5);
  const Team first(pool, 3);
  CHECK_EQ(Team(pool, 5).size(), 2);
  CHECK_EQ(Team(pool, 0).size(), 1);
}

TEST("threads: first come, first served, so a solve that returns at once goes last") {
  ThreadPool pool(1);
  std::optional<Team> holder(std::in_place, pool, 1);
  std::string order;
  std::vector<std::thread> waiters;
  for (char name : {'a', 'b', 'c', 'd', 'e'}) {
    waiters.push_back(queueUp(pool, 1, [&order, name](Team&) { order += name; }));
  }
  holder.emplace(pool, 1);
  CHECK_EQ(order, "abcde");
  for (auto& waiter : waiters) waiter.join();
}

TEST("threads: those who wait share what comes free") {
  ThreadPool pool(4);
  std::optional<Team> holder(std::in_place, pool, 4);
  std::latch bothServed(2);
  const auto takeHalf = [&](Team& team) {
    CHECK_EQ(team.size(), 2);
    bothServed.arrive_and_wait();
  };
  std::thread first = queueUp(pool, 4, takeHalf), second = queueUp(pool, 4, takeHalf);
  holder.reset();
  first.join();
  second.join();
}

TEST("threads: outsiders shrink the budget, but never below one") {
  ThreadPool pool(4);
  pool.addOutsiders(1);
  CHECK_EQ(Team(pool, 4).size(), 3);
  pool.addOutsiders(9);
  const Team last(pool, 4);
  CHECK_EQ(last.size(), 1);
  std::thread waiter = queueUp(pool, 4, [](Team& team) { CHECK_EQ(team.size(), 3); });
  pool.addOutsiders(-10);
  waiter.join();
}

TEST("threads: the first call fixes the size of the shared pool") {
  const auto pool = ThreadPool::shared(3);
  CHECK_EQ(ThreadPool::shared(8), pool);
  CHECK_EQ(pool->size(), 3);
}

}  // namespace
}  // namespace incumbent
