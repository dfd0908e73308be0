// Device memory that counts itself.
#pragma once

#include <algorithm>

#include "runtime/cuda/memory.h"

namespace incumbent {

struct Holdings {
  size_t bytes = 0, mostBytes = 0;
};

/// The `Holdings` must outlive it.
template <class T>
class HeldArray {
 public:
  HeldArray() = default;
  HeldArray(const Resources& resources, Holdings& holdings, size_t size)
      : memory_(resources, size), entry_(&holdings, Release{size * sizeof(T)}) {
    holdings.mostBytes = std::max(holdings.mostBytes, holdings.bytes += bytes());
  }

  T* data() const { return memory_.data(); }
  size_t bytes() const { return entry_.get_deleter().bytes; }

 private:
  struct Release {
    size_t bytes;
    void operator()(Holdings* holdings) const { holdings->bytes -= bytes; }
  };

  DeviceArray<T> memory_;
  std::unique_ptr<Holdings, Release> entry_{nullptr, Release{0}};
};

}  // namespace incumbent
