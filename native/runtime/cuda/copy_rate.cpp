#include <algorithm>
#include <chrono>

#include "runtime/cuda/memory.h"
#include "runtime/devices.h"

namespace incumbent {

double measureCopyRate(Resources resources) {
  constexpr size_t kBytes = size_t{1} << 29;  // Far more than any cache holds.
  constexpr int kCopies = 20;
  resources.setStream();
  const auto stream = resources.stream();
  const DeviceArray<char> from(resources, kBytes), to(resources, kBytes);
  double best = 0;
  for (int sample = 0; sample < 3; ++sample) {
    stream->synchronize();
    const auto began = std::chrono::steady_clock::now();
    for (int copy = 0; copy < kCopies; ++copy)
      CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), kBytes, cudaMemcpyDeviceToDevice, stream->get()));
    stream->synchronize();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
    best = std::max(best, 2.0 * kBytes * kCopies / seconds.count());
  }
  return best;
}

}  // namespace incumbent
