// The machine on which rounds really run: a warp for each group.
#pragma once

#include <algorithm>

#include "routing/rounds/rounds.h"
#include "runtime/cuda/launch.cuh"
#include "runtime/cuda/memory.h"
#include "runtime/cuda/ping_pong.h"
#include "runtime/cuda/shared_memory.h"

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
  const size_t bytes = Desk::bytes(board.deskPositions, board.width);
  char* const desk = desks ? desks + item * bytes : reinterpret_cast<char*>(sharedDesks) + warp * bytes;
  propose<kKind>(Warp<CardWire>{{int(threadIdx.x % 32)}}, board, item, roundOffset,
                 reinterpret_cast<Sheet*>(desk));
}

template <Kind kKind, Chore kChore>
__global__ void __launch_bounds__(kBlockThreads)
    choreKernel(const __grid_constant__ Board board, int items, int rounds) {
  const int item = blockIdx.x * kWarpsPerBlock + threadIdx.x / 32;
  if (item < items) doChore<kKind, kChore>(Warp<CardWire>{{int(threadIdx.x % 32)}}, board, item, rounds);
}

template <Kind kKind>
class Card {
  /// With fewer blocks than this on a multiprocessor, shared memory no longer makes up for the idle warps.
  static constexpr int kFewestResident = 2;
  static constexpr size_t kMostDeskBytes = size_t(1) << 29;

 public:
  using Block = std::unique_ptr<void, FreeOnStream>;

  Card(const Resources& shared, bool graphs, bool sharedMemory)
      : resources_(shared), graphs_(graphs), sharedMemory_(sharedMemory) {
    resources_.setStream();
    stream_ = resources_.stream();
    begin();
  }

  void begin() { resources_.device()->makeCurrent(); }
  void wait() { stream_->synchronize(); }
  GraphStats graphStats() const { return cache_.stats(); }

  Block allocate(size_t bytes) { return allocateOnDevice(resources_, bytes); }
  template <class T>
  void upload(T* target, std::vector<T> values) {
    if (!values.empty()) stream_->upload(target, std::move(values));
  }
  void download(void* target, const void* source, size_t bytes) {
    if (bytes > 0) stream_->download(target, source, bytes);
  }

  int furnish(size_t deskBytes) {
    const size_t blockBytes = kWarpsPerBlock * deskBytes;
    const auto kernel = reinterpret_cast<const void*>(proposeKernel<kKind>);
    const bool inShared = sharedMemory_ &&
                          SharedMemoryConfig::process().reserve(*resources_.device(), kernel, blockBytes) &&
                          residentBlocks(blockBytes) >= kFewestResident;
    int multiprocessors = 0;
    CUDA_CHECK(
        cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, resources_.deviceOrdinal()));
    shape_ = {0, kBlockThreads, inShared ? blockBytes : 0};
    shape_.blocks = multiprocessors * residentBlocks(shape_.sharedBytes);
    if (!inShared) shape_.blocks = int(std::clamp<size_t>(kMostDeskBytes / blockBytes, 1, shape_.blocks));
    desks_ = inShared ? Block() : allocate(shape_.blocks * blockBytes);
    return shape_.blocks * kWarpsPerBlock;
  }

  void propose(const Board& board, int roundOffset) {
    launch(*stream_, shape_, proposeKernel<kKind>, board, roundOffset, static_cast<char*>(desks_.get()));
  }

  template <Chore kChore>
  void chore(const Board& board, int items, int rounds) {
    launch(*stream_, {(items + kWarpsPerBlock - 1) / kWarpsPerBlock, kBlockThreads},
           choreKernel<kKind, kChore>, board, items, rounds);
  }

  void run(Slot slot, int generation, const Work& work) {
    cache_.bake(generation);
    graphs_ ? cache_.run(slot, *stream_, work) : work();
  }

 private:
  static int residentBlocks(size_t sharedBytes) {
    int blocks = 0;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, proposeKernel<kKind>, kBlockThreads,
                                                             sharedBytes));
    return blocks;
  }

  Resources resources_;
  std::shared_ptr<Stream> stream_;
  bool graphs_, sharedMemory_;
  Block desks_;
  LaunchShape shape_{};
  PingPong cache_;
};

}  // namespace incumbent::routing
