// Lets a host compiler build simple kernels. A launch calls its kernel once, whatever its shape.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "stand_in/machine.h"

#define __CUDA_ARCH__ 900
#define __global__

inline thread_local struct { unsigned x; } gridDim;

inline void __trap() { stand_in::raise(cudaErrorLaunchFailure); }

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               const Arguments&... arguments) {
  std::function<void()> bound = [=, blocks = config->gridDim] {
    gridDim.x = blocks;
    kernel(arguments...);
  };
  void* argument = &bound;
  return cudaLaunchKernelExC(config, reinterpret_cast<const void*>(kernel), &argument);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                          size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, reinterpret_cast<const void*>(kernel),
                                                                threads, sharedBytes, 0);
}
