#pragma once

#include <variant>

#include "lp/cuda/layout.cuh"

namespace incumbent {

/// Holds a problem on a GPU, and replays sequences of passes through a ping-pong cache.
class CudaBackend : public Launcher {
 public:
  using Matrix = CudaMatrix;

  CudaBackend(const Resources& shared, const BackendOptions& options, size_t nonzeros)
      : Launcher(shared, options),
        graphs_(options.graphs),
        stepsPerGraph_(nonzeros < tuning::kHugeEntries ? tuning::kStepsPerGraph
                                                       : tuning::kStepsPerHugeGraph) {}

  [[nodiscard]] std::monostate batch() {
    device_->makeCurrent();
    return {};
  }

  Matrices<Matrix> load(const CsrView& rows, int columns, const StopFlag& stop) {
    if (rows.value.empty()) throw std::logic_error("the kernels need a matrix with an entry");
    DeviceTiles tiles = uploadTiles(*this, rows, stop);
    stop.throwIfRequested();
    DeviceTiles transposed = transposeTiles(*this, tiles, columns);
    return {{columns, std::move(tiles)}, {rows.rows(), std::move(transposed)}};
  }

  /// Multiplies each entry by its row's and column's multiplier. Only once; later sweeps must add terms.
  void rescale(Matrix& matrix, const double* own, const double* other) {
    rescaleTiles(*this, *matrix.tiled, own, other);
    chooseLayout(*this, matrix);
  }

  template <class T>
  const T* adopt(std::vector<T> values) {
    return mirror(values);
  }
  template <class T>
  const T* mirror(const std::vector<T>& values) {
    return as<T>(arrays_.emplace_back(arrayOf(std::as_bytes(std::span(values)))));
  }
  template <class T>
  T* allocate(size_t count) {
    return as<T>(arrays_.emplace_back(array<std::byte>(count * sizeof(T))));
  }

  void upload(double* destination, std::vector<double> source) {
    stream_->upload(destination, std::move(source));
  }
  template <class T>
  void download(std::span<T> destination, const T* source) {
    stream_->download(destination.data(), source, destination.size_bytes());
  }

  void usePool(const std::shared_ptr<ThreadPool>&) {}
  void limitThreads(int) {}
  int stepsPerGraph() const { return stepsPerGraph_; }
  template <class... Arguments>
  void bake(Arguments... arguments) {
    cache_.bake(partials(), arguments...);
  }
  void replay(Slot slot, const StagedWork& work) {
    graphs_ ? cache_.runStaged(slot, *stream_, work) : runEagerly(work);
  }
  GraphStats graphStats() const { return cache_.stats(); }

 private:
  bool graphs_;
  int stepsPerGraph_;
  std::vector<CountedArray<std::byte>> arrays_;
  PingPong cache_;
};

}  // namespace incumbent
