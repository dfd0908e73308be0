#pragma once

#include <cuda_runtime.h>

#include "runtime/cuda/stream.h"

namespace incumbent {

struct LaunchShape {
  int blocks;
  int threads;
  size_t sharedBytes = 0;
  /// It may start before the kernel ahead of it has ended, and waits for that itself. Only if `canOverlap`.
  bool overlaps = false;
};

/// Whether kernels that were compiled with this one have the instructions to wait, and graphs can hold them.
inline bool canOverlap(const void* kernel) {
  int driver = 0;
  CUDA_CHECK(cudaDriverGetVersion(&driver));
  cudaFuncAttributes attributes{};
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
  return CUDART_VERSION >= 12030 && driver >= 12030 && attributes.ptxVersion >= 90;
}

/// A checked launch. Arguments travel by value, which is how scalars reach the device.
template <class... Parameters, class... Arguments>
void launch(Stream& stream, LaunchShape shape, void (*kernel)(Parameters...), const Arguments&... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = shape.blocks;
  config.blockDim = shape.threads;
  config.dynamicSmemBytes = shape.sharedBytes;
  config.stream = stream.get();
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  config.attrs = &overlap;
  config.numAttrs = shape.overlaps;
  CUDA_CHECK(cudaLaunchKernelEx(&config, kernel, arguments...));
}

}  // namespace incumbent
