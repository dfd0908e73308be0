#pragma once

#include <cstddef>
#include <map>
#include <shared_mutex>
#include <utility>

#include "runtime/cuda/device.h"

namespace incumbent {

/// A grow-only limit on dynamic shared memory for each (device, kernel). It never shrinks, because another
/// solve may be about to launch the same kernel with more.
class SharedMemoryConfig {
 public:
  /// CUDA keeps these limits for the whole process, so all worker threads use this one.
  static SharedMemoryConfig& process();

  /// Lets `kernel` launch with `bytes` on `device`. False if the device cannot give that much: the caller
  /// then takes a path that needs less. Any other failure throws.
  [[nodiscard]] bool reserve(const Device& device, const void* kernel, size_t bytes);

 private:
  std::shared_mutex mutex_;
  std::map<std::pair<int, const void*>, size_t> limits_;
};

}  // namespace incumbent
