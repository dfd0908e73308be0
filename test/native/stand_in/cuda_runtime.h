// Lets a host compiler build simple kernels. A launch calls its kernel once, whatever its shape.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "stand_in/machine.h"

#define __CUDA_ARCH__ 900
#define __global__

inline void __trap() { stand_in::raise(cudaErrorLaunchFailure); }

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               const Arguments&... arguments) {
  std::function<void()> bound = [=] { kernel(arguments...); };
  void* argument = &bound;
  return cudaLaunchKernelExC(config, reinterpret_cast<const void*>(kernel), &argument);
}
