#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>

#include "lp/cpu/kernels.h"
#include "lp/csr.h"
#include "runtime/resources.h"
#include "runtime/stages.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// Runs passes on a team of threads. Tasks are cut by the problem alone and their totals are combined in
/// order, so results do not depend on how many threads a batch gets.
class CpuBackend {
 public:
  using Matrix = BlockedMatrix;

  CpuBackend(const Resources& resources, const BackendOptions& options, size_t nonzeros)
      : pool_(resources.threadPool()), nonzeros_(nonzeros) {
    limitThreads(options.threads);
  }

  void usePool(std::shared_ptr<ThreadPool> pool) { pool_ = std::move(pool); }
  void limitThreads(int most) {
    threads_ = static_cast<int>(std::clamp<size_t>(nonzeros_ / tuning::kEntriesPerThread, 1, most));
  }

  /// Passes may run only while the returned object lives.
  [[nodiscard]] std::unique_ptr<Team> batch() {
    auto team = std::make_unique<Team>(*pool_, threads_);
    team_ = team.get();
    return team;
  }

  Matrices<Matrix> load(const CsrView& rows, int columns, const StopFlag& stop) {
    Matrix transposed = block(transpose(rows, columns, stop).view(), rows.rows(), stop);
    stop.throwIfRequested();
    return {block(rows, columns, stop), std::move(transposed)};
  }
  void rescale(Matrix& matrix, const double* own, const double* other) {
    bytes_ -= matrix.bytes();
    matrix.rescale(own, other, *team_);
    bytes_ += matrix.bytes();
  }
  size_t peakBytes() const { return std::max(bytes_, bytesAfterLoad_); }

  /// Memory that the caller owns, zeroed or copied. All other memory lasts as long as the back end.
  template <class T>
  LargeVector<T> array(size_t count) {
    return LargeVector<T>(count);
  }
  template <class T>
  LargeVector<T> arrayOf(const std::vector<T>& values) {
    return {values.begin(), values.end()};
  }

  template <class T>
  T* adopt(std::vector<T> values) {
    return keep(LargeVector<T>(values.begin(), values.end()));
  }
  /// For a vector that the host keeps too.
  const double* mirror(const std::vector<double>& values) { return values.data(); }
  template <class T>
  T* allocate(size_t count) {
    return keep(LargeVector<T>(count));
  }

  void upload(double* destination, std::vector<double> source) { std::ranges::copy(source, destination); }
  template <class T>
  void download(std::span<T> destination, const T* source) {
    std::copy_n(source, destination.size(), destination.data());
  }
  template <class T>
  T read(const T* source) {
    return *source;
  }

  template <class P>
  void sweep(const Matrix& matrix, const double* vector, P pass, typename P::Totals* totals = nullptr) {
    matrix.multiplyCutRows<P::kProduct>(vector, *team_);
    run(pass, static_cast<int>(matrix.whole().chunks.size()), SweepTask<P>{matrix, vector, pass}, totals);
  }
  template <class P>
  void each(int count, P pass, typename P::Totals* totals = nullptr) {
    run(pass, count == 0 ? 0 : (count - 1) / tuning::kTaskElements + 1, RangeTask<P>{count, pass}, totals);
  }

  // There is nothing to capture here: the work simply runs.
  int stepsPerGraph() const { return 1; }
  void bake(auto...) {}
  void overlapping(const Work& work) { work(); }
  void replay(Slot, const StagedWork& work) { runEagerly(work); }
  GraphStats graphStats() const { return {}; }

 private:
  template <class T>
  T* keep(LargeVector<T> values) {
    const auto owner = std::make_shared<LargeVector<T>>(std::move(values));
    arrays_.push_back(owner);
    bytes_ += owner->size() * sizeof(T);
    return owner->data();
  }

  Matrix block(const CsrView& rows, int columns, const StopFlag& stop) {
    Matrix blocked(rows, columns, *batch(), stop);
    bytesAfterLoad_ = bytes_ += blocked.bytes();
    return blocked;
  }

  template <class P, class Task, class Totals>
  void run(P& pass, int tasks, const Task& task, [[maybe_unused]] Totals* totals) {
    pass.begin();
    pass.publish();
    constexpr int kCount = kTotalsCount<Totals>;
    if constexpr (kCount == 0) {
      team_->forEach(tasks, [&](int which) { runVectorized(task, which); });
    } else {
      partials_.resize(size_t{kCount} * tasks);
      team_->forEach(tasks, [&](int which) {
        const Totals partial = runVectorized(task, which);
        std::memcpy(&partials_[size_t{kCount} * which], &partial, sizeof partial);
      });
      std::array<double, kCount> all{};
      for (size_t at = 0; at < partials_.size(); ++at) {
        const int field = at % kCount;
        all[field] = combineTotal(field < Totals::kSums, all[field], partials_[at]);
      }
      *totals = std::bit_cast<Totals>(all);
    }
  }

  std::shared_ptr<ThreadPool> pool_;
  size_t nonzeros_;
  int threads_ = 1;
  Team* team_ = nullptr;
  size_t bytes_ = 0, bytesAfterLoad_ = 0;
  std::vector<std::shared_ptr<void>> arrays_;
  std::vector<double> partials_;
};

}  // namespace incumbent
