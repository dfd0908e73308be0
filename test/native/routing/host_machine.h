// Runs the GPU's rounds on the host, one group after another.
#pragma once

#include <cstdlib>

#include "routing/lockstep.h"
#include "routing/rounds/rounds.h"

namespace test {

using namespace incumbent;
using namespace incumbent::routing;

struct OneLane {
  template <class Body>
  void run(const Body& body) {
    body(Solo{});
  }
};

/// `Lanes` is `OneLane` or `Lockstep`.
template <Kind kKind, class Lanes>
class HostMachine {
 public:
  using Block = std::shared_ptr<void>;

  explicit HostMachine(int trials) : trials_(trials) {}

  void begin() {}
  void wait() {}
  GraphStats graphStats() const { return {}; }

  Block allocate(size_t bytes) { return {std::calloc(bytes, 1), std::free}; }
  template <class T>
  void upload(T* target, std::vector<T> values) {
    std::ranges::copy(values, target);
  }
  void download(void* target, const void* source, size_t bytes) {
    if (bytes > 0) std::memcpy(target, source, bytes);
  }

  int furnish(size_t deskBytes) {
    desk_ = allocate(deskBytes);
    return trials_;
  }

  void propose(const Board& board, int roundOffset) {
    for (int item = 0; item < board.trials; ++item) {
      lanes_.run([&](const auto& group) {
        routing::propose<kKind>(group, board, item, roundOffset, static_cast<Sheet*>(desk_.get()));
      });
    }
  }

  template <Chore kChore>
  void chore(const Board& board, int items, Moment moment) {
    for (int item = 0; item < items; ++item)
      lanes_.run([&](const auto& group) { doChore<kKind, kChore>(group, board, item, moment); });
  }

  void run(Slot, int, const Work& work) { work(); }

 private:
  int trials_;
  Block desk_;
  Lanes lanes_;
};

}  // namespace test
