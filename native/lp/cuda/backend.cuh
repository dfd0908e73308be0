#pragma once

#include <variant>

#include "lp/cuda/layout.cuh"
#include "runtime/stop_flag.h"

namespace incumbent {

/// Holds a problem on a GPU, and replays plans of passes through a ping-pong cache.
class CudaBackend : public Launcher {
 public:
  using Matrix = CudaMatrix;

  CudaBackend(const Resources& shared, const BackendOptions& options, size_t nonzeros)
      : Launcher(shared, options), unroll_(nonzeros < 50'000'000 ? 22 : 2) {}

  [[nodiscard]] std::monostate batch() {
    device_->makeCurrent();
    return {};
  }

  Matrices<Matrix> load(const CsrView& rows, int columns, const StopFlag& stop) {
    if (rows.value.empty()) throw std::logic_error("the kernels need a matrix with an entry");
    auto values = arrayOf(std::as_bytes(rows.value));
    stop.throwIfRequested();
    HeldTiles tiles =
        makeTiles(*this, rows.start, arrayOf(rows.start), arrayOf(rows.index), std::move(values));
    stop.throwIfRequested();
    HeldTiles transposed = transposeTiles(*this, tiles, columns);
    return {{columns, std::move(tiles)}, {rows.rows(), std::move(transposed)}};
  }

  /// Multiplies each entry by its row's and its column's multiplier. Only once, and later sweeps must add
  /// terms.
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
  void download(std::span<double> destination, const double* source) {
    stream_->download(destination.data(), source, destination.size_bytes());
  }

  /// How many steps make a graph long enough to hide the cost of launching it.
  int unroll() const { return unroll_; }
  template <class... Arguments>
  void bake(Arguments... arguments) {
    cache_.bake(partials(), arguments...);
  }
  void replay(Slot slot, const Plan& plan) {
    if (options_.graphs) return cache_.runStaged(slot, *stream_, plan);
    EagerStages stages;
    plan(stages);
  }
  GraphStats graphStats() const { return cache_.stats(); }

 private:
  int unroll_;
  std::vector<HeldArray<std::byte>> arrays_;
  PingPong cache_;
};

}  // namespace incumbent
