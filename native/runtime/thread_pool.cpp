#include "runtime/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <utility>

namespace incumbent {
namespace {

/// Spins briefly, then yields, so that a waiter never keeps the thread it waits for off its core.
template <class Ready>
void spinUntil(const Ready& ready) {
  for (int spins = 0; !ready();) {
    if (spins == 512) {
      std::this_thread::yield();
      continue;
    }
    ++spins;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
}

}  // namespace

/// What the members of one team share. Each starts on its own range of a loop, which keeps its data in
/// its cache from one loop to the next, then takes what others have left: a late helper delays nobody.
class Crew {
 public:
  using Call = void (*)(const void*, int);

  explicit Crew(int size) : ranges_(size) {}
  int size() const { return static_cast<int>(ranges_.size()); }

  void lead(int count, const void* body, Call call) {
    body_ = body;
    call_ = call;
    unfinished_.store(count, std::memory_order_relaxed);
    for (int member = 0, begin = 0; member < size(); ++member) {
      Range& range = ranges_[member];
      const int end = static_cast<int>(int64_t{count} * (member + 1) / size());
      range.end = end;
      range.left.store(end - begin, std::memory_order_release);
      begin = end;
    }
    loop_.fetch_add(1, std::memory_order_release);
    work(0);
    spinUntil([&] { return unfinished_.load(std::memory_order_acquire) == 0; });
    if (!failure_) return;
    failed_.clear();
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void help(int member) {
    for (int64_t seen = 0;;) {
      spinUntil([&] { return loop_.load(std::memory_order_acquire) != seen; });
      seen = loop_.load(std::memory_order_acquire);
      if (seen == kDismissed) return;
      work(member);
    }
  }

  void dismiss() { loop_.store(kDismissed, std::memory_order_release); }

 private:
  static constexpr int64_t kDismissed = -1;
  struct alignas(64) Range {
    std::atomic<int> left{0};
    int end = 0;
  };

  // A successful claim keeps the loop open, so the plain fields that are read after it are stable.
  void work(int member) {
    int finished = 0;
    for (int offset = 0; offset < size(); ++offset) {
      Range& range = ranges_[(member + offset) % size()];
      while (range.left.load(std::memory_order_relaxed) > 0) {
        const int left = range.left.fetch_sub(1, std::memory_order_acquire);
        if (left <= 0) break;
        try {
          call_(body_, range.end - left);
        } catch (...) {
          if (!failed_.test_and_set()) failure_ = std::current_exception();
        }
        ++finished;
      }
    }
    if (finished > 0) unfinished_.fetch_sub(finished, std::memory_order_release);
  }

  std::vector<Range> ranges_;
  const void* body_ = nullptr;
  Call call_ = nullptr;
  std::atomic_flag failed_;
  std::exception_ptr failure_;
  alignas(64) std::atomic<int64_t> loop_{0};
  alignas(64) std::atomic<int> unfinished_{0};
};

ThreadPool::~ThreadPool() {
  {
    std::lock_guard lock(mutex_);
    closing_ = true;
  }
  invited_.notify_all();
  for (auto& helper : helpers_) helper.join();
}

std::shared_ptr<ThreadPool> ThreadPool::shared(int size) {
  // Never destroyed: another thread may still be using it when static destructors run.
  static const auto* pool = new std::shared_ptr<ThreadPool>(std::make_shared<ThreadPool>(size));
  return *pool;
}

void ThreadPool::addOutsiders(int count) {
  std::lock_guard lock(mutex_);
  outsiders_ += count;
  wakeFirstInLine();
}

int ThreadPool::queued() const {
  std::lock_guard lock(mutex_);
  return static_cast<int>(line_.size());
}

std::shared_ptr<Crew> ThreadPool::lend(int wanted) {
  std::unique_lock lock(mutex_);
  std::condition_variable turn;
  line_.push_back(&turn);
  const auto spare = [&] { return std::max(1, size_ - outsiders_) - lent_; };
  turn.wait(lock, [&] { return line_.front() == &turn && spare() > 0; });
  const int waiting = static_cast<int>(line_.size());
  line_.pop_front();
  wakeFirstInLine();

  int helpers = std::max(1, std::min(wanted, spare() / waiting)) - 1;
  try {
    while (std::ssize(helpers_) < helpersLent_ + helpers) helpers_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    helpers = static_cast<int>(helpers_.size()) - helpersLent_;  // The system has no more threads to give.
  }
  auto crew = std::make_shared<Crew>(helpers + 1);
  for (int member = 1; member <= helpers; ++member) {
    invitations_.push_back({crew, member});
    invited_.notify_one();
  }
  lent_ += helpers + 1;
  helpersLent_ += helpers;
  return crew;
}

void ThreadPool::takeBack(Crew& crew) {
  crew.dismiss();
  std::lock_guard lock(mutex_);
  lent_ -= crew.size();
  helpersLent_ -= crew.size() - 1;
  wakeFirstInLine();
}

void ThreadPool::wakeFirstInLine() {
  if (!line_.empty()) line_.front()->notify_one();
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    invited_.wait(lock, [&] { return closing_ || !invitations_.empty(); });
    if (closing_) return;
    const Invitation invitation = std::move(invitations_.front());
    invitations_.pop_front();
    lock.unlock();
    invitation.crew->help(invitation.member);
    lock.lock();
  }
}

int Team::size() const { return crew_->size(); }

void Team::run(int count, const void* body, void (*call)(const void*, int)) {
  if (size() > 1 && count > 1) return crew_->lead(count, body, call);
  for (int i = 0; i < count; ++i) call(body, i);
}

}  // namespace incumbent
