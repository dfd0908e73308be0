#pragma once

#include <cuda_runtime.h>

#include "runtime/cuda/stream.h"

namespace incumbent {

struct LaunchShape {
  int blocks;
  int threads;
  size_t sharedBytes = 0;
};

/// A checked launch. Arguments travel by value, which is how scalars reach the device.
template <class... Parameters, class... Arguments>
void launch(Stream& stream, LaunchShape shape, void (*kernel)(Parameters...), const Arguments&... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = shape.blocks;
  config.blockDim = shape.threads;
  config.dynamicSmemBytes = shape.sharedBytes;
  config.stream = stream.get();
  CUDA_CHECK(cudaLaunchKernelEx(&config, kernel, arguments...));
}

}  // namespace incumbent
