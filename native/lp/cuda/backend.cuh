#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <variant>

#include "lp/cuda/entry_passes.h"
#include "lp/cuda/kernels.cuh"
#include "lp/cuda/sort.cuh"
#include "runtime/cuda/launch.cuh"
#include "runtime/cuda/memory.h"
#include "runtime/cuda/ping_pong.h"
#include "runtime/cuda/shared_memory.h"
#include "runtime/stop_flag.h"

namespace incumbent {

/// Runs passes on a stream of its own, and replays plans through a ping-pong cache.
class CudaBackend {
 public:
  struct Matrix {
    TiledMatrix view;
    DeviceArray<double> values;

    size_t bytes() const {
      const size_t entryBytes = sizeof(int32_t) + (view.isNarrow ? sizeof(float) : sizeof(double));
      return view.tileCount * sizeof(Tile) + view.rows * sizeof(int32_t) + view.entries * entryBytes;
    }
  };

  CudaBackend(const Resources& shared, const BackendOptions& options, size_t nonzeros)
      : resources_(withOwnStream(shared)),
        device_(resources_.device()),
        stream_(resources_.stream()),
        staging_(resources_.staging()),
        options_(options),
        unroll_(nonzeros < 50'000'000 ? 22 : 2),
        canOverlap_(options.graphs && canOverlap(reinterpret_cast<const void*>(finishTotalsKernel))) {
    reservePartials(kMostRangeBlocks);
  }

  [[nodiscard]] std::monostate batch() {
    device_->makeCurrent();
    return {};
  }

  Matrices<Matrix> load(const CsrView& rows, int columns, const StopFlag& stop) {
    if (rows.value.empty()) throw std::logic_error("the kernels need a matrix with an entry");
    DeviceArray<double> values(resources_, rows.value.size());
    stream_->uploadNow(values.data(), rows.value.data(), rows.value.size_bytes());
    stop.throwIfRequested();
    Matrix matrix = tiled(rows.start, mirror(rows.start), mirror(rows.index), std::move(values));
    stop.throwIfRequested();
    Matrix transposed = transpose(matrix, columns);
    return {std::move(matrix), std::move(transposed)};
  }

  /// Multiplies each entry by its row's and its column's multiplier.
  void rescale(Matrix& matrix, const double* own, const double* other) {
    TiledMatrix& view = matrix.view;
    MaximumTotal* const isWide = allocate<MaximumTotal>(1);
    each(view.entries,
         RescaleEntries{{}, {view.start, view.rows}, view.index, matrix.values.data(), own, other}, isWide);
    if (read(isWide).value > 0) return;
    float* const narrow = allocate<float>(view.entries);
    each(view.entries, NarrowEntries{{}, matrix.values.data(), narrow});
    matrix.values = {};
    heldBytes_ -= view.entries * sizeof(double);
    view.value = narrow;
    view.isNarrow = true;
  }

  size_t mostHeldBytes() const { return mostHeldBytes_; }

  template <class T>
  const T* adopt(std::vector<T> values) {
    return mirror(values);
  }
  template <class Range>
  const typename Range::value_type* mirror(const Range& values) {
    auto* const memory = allocate<typename Range::value_type>(values.size());
    stream_->uploadNow(memory, values.data(), values.size() * sizeof *memory);
    return memory;
  }
  template <class T>
  T* allocate(size_t count) {
    void* const memory = arrays_.emplace_back(allocateOnDevice(resources_, count * sizeof(T))).get();
    hold(count * sizeof(T));
    return static_cast<T*>(memory);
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
    const auto kernel = matrix.view.isNarrow ? sweepKernel<float, P> : sweepKernel<double, P>;
    const bool staged =
        options_.sharedMemory &&
        SharedMemoryConfig::process().reserve(*device_, reinterpret_cast<const void*>(kernel), kStagingBytes);
    const TiledMatrix& view = matrix.view;
    const SweepMode mode{staged, overlaps_};
    const LaunchShape shape{view.tileCount, kBlockThreads, staged ? kStagingBytes : 0, mode.overlaps};
    if (shape.blocks > 0) launch(*stream_, shape, kernel, view, vector, pass, partials_.data(), mode);
    finishTotals(shape.blocks, totals);
  }

  template <class P>
  void each(int count, const P& pass, typename P::Totals* totals = nullptr) {
    const int blocks = std::min(count / kBlockThreads + 1, kMostRangeBlocks);
    launch(*stream_, {blocks, kBlockThreads}, eachKernel<P>, count, pass, partials_.data());
    finishTotals(blocks, totals);
  }

  /// Lets each sweep of `work` load its matrix while the one before is still running.
  void overlapping(const Work& work) {
    overlaps_ = canOverlap_;
    const auto end = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(end)> guard(&overlaps_, end);
    work();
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

  void hold(size_t bytes) { mostHeldBytes_ = std::max(mostHeldBytes_, heldBytes_ += bytes); }

  Matrix tiled(std::span<const int32_t> hostStart, const int32_t* start, const int32_t* index,
               DeviceArray<double> values) {
    const std::vector<Tile> tiles = cutIntoTiles({hostStart, {}, {}});
    const int count = static_cast<int>(tiles.size()), rows = static_cast<int>(hostStart.size()) - 1;
    const auto segments = static_cast<size_t>(std::ranges::count_if(tiles, &Tile::isSegment));
    reservePartials(count);
    hold(hostStart.back() * sizeof(double));
    return {{count, rows, hostStart.back(), mirror(tiles), start, index, values.data(), false,
             allocate<double>(segments), allocate<unsigned>(segments)},
            std::move(values)};
  }

  Matrix transpose(const Matrix& matrix, int columns) {
    const TiledMatrix& source = matrix.view;
    const int entries = source.entries;
    int32_t* const start = allocate<int32_t>(size_t(columns) + 1);
    DeviceArray<int32_t> order[2] = {{resources_, size_t(entries)}, {resources_, size_t(entries)}};
    {
      DeviceArray<uint32_t> keys[2] = {{resources_, size_t(entries)}, {resources_, size_t(entries)}};
      each(entries, PairWithColumn{{}, source.index, keys[0].data(), order[0].data()});
      sortPairs(resources_, keys, order, entries, std::bit_width(unsigned(columns)));
      each(columns + 1, FindStarts{{}, keys[0].data(), entries, start});
    }
    hold(4 * sizeof(int32_t) * entries);
    heldBytes_ -= 3 * sizeof(int32_t) * entries;
    order[1] = {};
    int32_t* const index = sortedIndex_.emplace(std::move(order[0])).data();
    DeviceArray<double> values(resources_, entries);
    each(entries, GatherEntries{{}, {source.start, source.rows}, matrix.values.data(), index, values.data()});
    std::vector<int32_t> hostStart(size_t(columns) + 1);
    stream_->download(hostStart.data(), start, hostStart.size() * sizeof(int32_t));
    return tiled(hostStart, start, index, std::move(values));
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
      launch(*stream_, {kCount, kBlockThreads, 0, overlaps_}, finishTotalsKernel, partials_.data(), places,
             int{Totals::kSums}, reinterpret_cast<double*>(totals));
    }
  }

  Resources resources_;
  std::shared_ptr<Device> device_;
  std::shared_ptr<Stream> stream_;
  std::shared_ptr<Staging> staging_;
  BackendOptions options_;
  int unroll_;
  bool canOverlap_, overlaps_ = false;
  size_t heldBytes_ = 0, mostHeldBytes_ = 0;
  std::optional<DeviceArray<int32_t>> sortedIndex_;
  std::vector<std::unique_ptr<void, FreeOnStream>> arrays_;
  DeviceArray<double> partials_;
  int partialPlaces_ = 0;
  PingPong cache_;
};

}  // namespace incumbent
