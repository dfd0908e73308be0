// The kernels behind rounds: a warp for each group.
#pragma once

#include "routing/rounds/rounds.h"

namespace incumbent::routing {

constexpr int kWarpsPerBlock = 4, kBlockThreads = 32 * kWarpsPerBlock;

/// Its functions are compiled for the host too, since the groups' are, but only kernels call them.
struct CardWire {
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

/// `desks` is null if they lie in shared memory.
template <Kind kKind>
__global__ void __launch_bounds__(kBlockThreads, kKind == Kind::kRich ? 4 : 6)
    proposeKernel(const __grid_constant__ Board board, int roundOffset, char* desks) {
  extern __shared__ Visit sharedDesks[];
  const int warp = threadIdx.x / 32, item = blockIdx.x * kWarpsPerBlock + warp;
  if (item >= board.trials) return;
  const size_t bytes = Desk::bytes(board.deskPositions, board.width);
  char* const desk = desks ? desks + item * bytes : reinterpret_cast<char*>(sharedDesks) + warp * bytes;
  propose<kKind>(Warp<CardWire>{{int(threadIdx.x % 32)}}, board, item, roundOffset,
                 reinterpret_cast<Sheet*>(desk));
}

template <Kind kKind, Chore kChore>
__global__ void __launch_bounds__(kBlockThreads)
    choreKernel(const __grid_constant__ Board board, int items, Moment moment) {
  const int item = blockIdx.x * kWarpsPerBlock + threadIdx.x / 32;
  if (item < items) doChore<kKind, kChore>(Warp<CardWire>{{int(threadIdx.x % 32)}}, board, item, moment);
}

}  // namespace incumbent::routing
