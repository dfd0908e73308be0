// The arithmetic that the checks share. It is written apart from the solvers', so that one mistake cannot
// both make a wrong answer and pass it.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "lp/norm.h"
#include "lp/problem.h"
#include "runtime/huge_pages.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// A sum, and the sum of its terms' sizes, against which its rounding error is measured.
struct Sum {
  double value = 0, size = 0;

  void add(double term) {
    value += term;
    size += std::abs(term);
  }
};

/// A sum that keeps the error of each rounding, and so has about twice a double's digits on any processor
/// (Ogita, Rump and Oishi, 2005).
class CompensatedSum {
 public:
  void add(double term) {
    const double sum = rounded_ + term, taken = sum - rounded_;
    error_ += (rounded_ - (sum - taken)) + (term - taken);
    rounded_ = sum;
    size_ += std::abs(term);
  }

  void add(const CompensatedSum& other) {
    const double size = size_ + other.size_;
    add(other.rounded_);
    error_ += other.error_;
    size_ = size;
  }

  void addProduct(double a, double b) {
    const double product = a * b;
    if (product == 0) return;
    add(product);
    error_ += std::fma(a, b, -product);
  }

  void addProduct(const CompensatedSum& a, double b) {
    addProduct(a.rounded_, b);
    error_ += a.error_ * b;
  }

  double value() const { return std::isfinite(rounded_) ? rounded_ + error_ : rounded_; }
  /// The sum with one more term, rounded only at the end.
  double plus(double term) const {
    CompensatedSum whole = *this;
    whole.add(term);
    return whole.value();
  }
  double subtractedFrom(double limit) const { return -plus(-limit) + 0.0; }
  double size() const { return size_; }

 private:
  double rounded_ = 0, error_ = 0, size_ = 0;
};

/// The limit that a multiplier belongs to in a minimization: the lower for a positive one, else the upper.
inline double limitFor(double multiplier, double lower, double upper) {
  return multiplier > 0 ? lower : upper;
}

/// Adjacent rows or columns. The problem alone decides the cuts, so that no sum depends on the threads.
struct Chunk {
  int begin, end;
};

constexpr int kChunkWork = 1 << 15;

/// Cuts `count` lines, which have this many entries in all, into chunks of equal length.
inline std::vector<Chunk> chunksOf(int count, size_t entries, int most = 1024) {
  const auto cuts = static_cast<int64_t>(
      std::min<size_t>({(count + entries) / kChunkWork + 1, size_t(most), size_t(count)}));
  std::vector<Chunk> chunks;
  for (int64_t cut = 0; cut < cuts; ++cut)
    chunks.push_back({static_cast<int>(count * cut / cuts), static_cast<int>(count * (cut + 1) / cuts)});
  return chunks;
}

/// The results of `body(chunk)`, in order.
template <class Body>
auto mapChunks(const ParallelFor& parallel, const std::vector<Chunk>& chunks, const Body& body) {
  std::vector<decltype(body(Chunk{}))> results(chunks.size());
  parallel.forEach(static_cast<int>(chunks.size()), [&](int at) { results[at] = body(chunks[at]); });
  return results;
}

/// Aᵀy, column by column. Each thread goes through the whole matrix for the entries of its own columns, so
/// every sum is taken in the order of the rows.
inline LargeVector<Sum> transposedProduct(const CsrView& matrix, int columns, std::span<const double> y,
                                          const ParallelFor& parallel = {}) {
  LargeVector<Sum> sums(columns);
  const std::vector<Chunk> shares = chunksOf(columns, matrix.value.size() / 4, parallel.threads);
  parallel.forEach(static_cast<int>(shares.size()), [&](int share) {
    const auto [begin, end] = shares[share];
    // Its own entries are listed first, without a branch, which would often be mispredicted.
    struct Entry {
      int row, at;
    } own[256];
    int count = 0;
    const auto flush = [&] {
      for (const auto [i, k] : std::span(own, count)) sums[matrix.index[k]].add(matrix.value[k] * y[i]);
      count = 0;
    };
    for (int i = 0; i < matrix.rows(); ++i) {
      if (y[i] == 0) continue;
      for (int k = matrix.start[i], last = matrix.start[i + 1]; k < last; ++k) {
        own[count] = {i, k};
        count += static_cast<unsigned>(matrix.index[k] - begin) < static_cast<unsigned>(end - begin);
        if (count == std::ssize(own)) flush();
      }
    }
    flush();
  });
  return sums;
}

}  // namespace incumbent
