// The kernels behind rounds: a warp for each group.
#pragma once

#include "routing/rounds/rounds.h"

namespace incumbent::routing {

constexpr int kBlockThreads = 32 * kWarpsPerBlock;

/// Its functions are compiled for the host too, since the groups' are, but only kernels call them.
struct CudaWarpOps {
  int lane;

#ifdef __CUDA_ARCH__
  HOST_DEVICE void sync() const { __syncwarp(); }
  HOST_DEVICE uint32_t ballot(bool vote) const { return __ballot_sync(~0u, vote); }
  HOST_DEVICE static int countBits(uint32_t bits) { return __popc(bits); }

  template <class T>
  HOST_DEVICE T read(T value, int from) const {
    static_assert(sizeof(T) % sizeof(int) == 0);
    int words[sizeof(T) / sizeof(int)];
    memcpy(words, &value, sizeof(T));
    for (int& word : words) word = __shfl_sync(~0u, word, from);
    memcpy(&value, words, sizeof(T));
    return value;
  }
#else
  HOST_DEVICE void sync() const {}
  HOST_DEVICE uint32_t ballot(bool) const { return 0; }
  HOST_DEVICE static int countBits(uint32_t) { return 0; }
  template <class T>
  HOST_DEVICE T read(T value, int) const {
    return value;
  }
#endif
};

/// `scratches` is null if they lie in shared memory.
template <Variant kVariant>
__global__ void __launch_bounds__(kBlockThreads,
                                  kVariant >= Variant::kRich ? kResidentBlocksIfRich : kResidentBlocks)
    proposeKernel(const __grid_constant__ Buffers buffers, int roundOffset, char* scratches) {
  extern __shared__ Visit sharedScratch[];
  const int warp = threadIdx.x / 32, item = blockIdx.x * kWarpsPerBlock + warp;
  if (item >= buffers.trials) return;
  const size_t bytes = Scratch::bytes(buffers.scratchPositions, buffers.width);
  char* const scratch =
      scratches ? scratches + item * bytes : reinterpret_cast<char*>(sharedScratch) + warp * bytes;
  propose<kVariant>(Warp<CudaWarpOps>{{int(threadIdx.x % 32)}}, buffers, item, roundOffset,
                    reinterpret_cast<ScratchHeader*>(scratch));
}

template <Variant kVariant, RoundStep kStep>
__global__ void __launch_bounds__(kBlockThreads)
    stepKernel(const __grid_constant__ Buffers buffers, int items, RoundIndex when) {
  const int item = blockIdx.x * kWarpsPerBlock + threadIdx.x / 32;
  if (item < items) doStep<kVariant, kStep>(Warp<CudaWarpOps>{{int(threadIdx.x % 32)}}, buffers, item, when);
}

}  // namespace incumbent::routing
