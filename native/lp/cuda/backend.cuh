#pragma once

#include <algorithm>
#include <span>
#include <variant>

#include "lp/cuda/kernels.cuh"
#include "runtime/cuda/launch.cuh"
#include "runtime/cuda/memory.h"
#include "runtime/cuda/ping_pong.h"
#include "runtime/cuda/shared_memory.h"

namespace incumbent {

/// Runs passes on a stream of its own, and replays plans through a ping-pong cache.
class CudaBackend {
 public:
  using Matrix = TiledMatrix;

  CudaBackend(const Resources& shared, const BackendOptions& options, size_t nonzeros)
      : resources_(withOwnStream(shared)),
        device_(resources_.device()),
        stream_(resources_.stream()),
        staging_(resources_.staging()),
        options_(options),
        unroll_(nonzeros < 50'000'000 ? 22 : 2) {
    reservePartials(kMostRangeBlocks);
  }

  [[nodiscard]] std::monostate batch() {
    device_->makeCurrent();
    return {};
  }

  Matrix matrix(Csr rows) {
    std::vector<Tile> tiles = cutIntoTiles(rows);
    const int count = static_cast<int>(tiles.size());
    const auto segments = static_cast<size_t>(std::ranges::count_if(tiles, &Tile::isSegment));
    reservePartials(count);
    return {count,
            adopt(std::move(tiles)),
            adopt(std::move(rows.start)),
            adopt(std::move(rows.index)),
            adopt(std::move(rows.value)),
            allocate<double>(segments),
            allocate<unsigned>(segments)};
  }

  template <class T>
  T* adopt(std::vector<T> values) {
    T* const memory = allocate<T>(values.size());
    stream_->upload(memory, std::move(values));
    stream_->synchronize();  // Frees the host's copy before the next one is made.
    return memory;
  }
  const double* mirror(const std::vector<double>& values) { return adopt(values); }
  template <class T>
  T* allocate(size_t count) {
    return static_cast<T*>(arrays_.emplace_back(allocateOnDevice(resources_, count * sizeof(T))).get());
  }

  void upload(double* destination, std::vector<double> source) {
    stream_->upload(destination, std::move(source));
  }
  void download(std::span<double> destination, const double* source) {
    stream_->download(destination.data(), source, destination.size_bytes());
  }
  template <class T>
  T read(const T* source) {
    return staging_->read(source);
  }

  template <class P>
  void sweep(const Matrix& matrix, const double* vector, const P& pass,
             typename P::Totals* totals = nullptr) {
    constexpr size_t kStagingBytes = kTileEntries * sizeof(double);
    const auto kernel = sweepKernel<P>;
    const bool staged =
        options_.sharedMemory &&
        SharedMemoryConfig::process().reserve(*device_, reinterpret_cast<const void*>(kernel), kStagingBytes);
    const LaunchShape shape{matrix.tileCount, kBlockThreads, staged ? kStagingBytes : 0};
    if (shape.blocks > 0) launch(*stream_, shape, kernel, matrix, vector, pass, partials_.data(), staged);
    finishTotals(shape.blocks, totals);
  }

  template <class P>
  void each(int count, const P& pass, typename P::Totals* totals = nullptr) {
    const int blocks = std::min(count / kBlockThreads + 1, kMostRangeBlocks);
    launch(*stream_, {blocks, kBlockThreads}, eachKernel<P>, count, pass, partials_.data());
    finishTotals(blocks, totals);
  }

  /// How many steps make a graph long enough to hide the cost of launching it.
  int unroll() const { return unroll_; }
  template <class... Arguments>
  void bake(Arguments... arguments) {
    cache_.bake(partials_.data(), arguments...);
  }
  void replay(Slot slot, const Plan& plan) {
    if (options_.graphs) return cache_.runStaged(slot, *stream_, plan);
    EagerStages stages;
    plan(stages);
  }
  GraphStats graphStats() const { return cache_.stats(); }

 private:
  static constexpr int kMostRangeBlocks = 2048;
  static constexpr int kMostTotals = 8;

  static Resources withOwnStream(Resources resources) {
    resources.setStream();
    return resources;
  }

  void reservePartials(int blocks) {
    if (blocks <= partialPlaces_) return;
    partials_ = DeviceArray<double>(resources_, size_t{kMostTotals} * blocks);
    partialPlaces_ = blocks;
  }

  template <class Totals>
  void finishTotals([[maybe_unused]] int places, [[maybe_unused]] Totals* totals) {
    constexpr int kCount = kTotalsCount<Totals>;
    static_assert(kCount <= kMostTotals);
    if constexpr (kCount > 0) {
      launch(*stream_, {kCount, kBlockThreads}, finishTotalsKernel, partials_.data(), places,
             int{Totals::kSums}, reinterpret_cast<double*>(totals));
    }
  }

  Resources resources_;
  std::shared_ptr<Device> device_;
  std::shared_ptr<Stream> stream_;
  std::shared_ptr<Staging> staging_;
  BackendOptions options_;
  int unroll_;
  std::vector<std::unique_ptr<void, FreeOnStream>> arrays_;
  DeviceArray<double> partials_;
  int partialPlaces_ = 0;
  PingPong cache_;
};

}  // namespace incumbent
