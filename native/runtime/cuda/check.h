// Turns CUDA status codes into exceptions, and remembers a fatal one for the life of the process.
#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

#include "runtime/errors.h"

namespace incumbent {

struct CudaError : DeviceError {
  CudaError(cudaError_t status, std::string_view during);

  /// Whether it says only that a stream capture was disturbed.
  bool fromCapture() const;

  cudaError_t status;
};

/// Clears the thread's last error, so that no later check inherits it, and latches a fatal one.
/// For destructors and for callers that expect a failure.
bool succeeded(cudaError_t status) noexcept;

/// As `succeeded`, but throws CudaError. `call` is cut at its first parenthesis.
void check(cudaError_t status, std::string_view call);

/// Throws if any thread of the process has met an error after which CUDA cannot be used again.
void throwIfFatal();

}  // namespace incumbent

#define CUDA_CHECK(call) ::incumbent::check((call), #call)
