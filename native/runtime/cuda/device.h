#pragma once

#include "runtime/cuda/check.h"

namespace incumbent {

/// One GPU, whose context exists once this does.
class Device {
 public:
  explicit Device(int ordinal) : ordinal_(ordinal) { makeCurrent(); }

  int ordinal() const { return ordinal_; }

  /// Directs the calling thread's CUDA calls to this device.
  void makeCurrent() const {
    throwIfFatal();
    CUDA_CHECK(cudaSetDevice(ordinal_));
  }

 private:
  int ordinal_;
};

}  // namespace incumbent
