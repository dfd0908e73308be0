#pragma once

#include <algorithm>

#include "lp/cpu/sliced_matrix.h"
#include "runtime/stop_flag.h"

namespace incumbent {

/// A matrix blocked for the cache. A long row that ranges over a vector too large for the cache would fetch a
/// line for each entry. So such rows are cut into pieces, one for each panel of columns, and all of a panel's
/// pieces are multiplied while its part of the vector is at hand.
class BlockedMatrix {
 public:
  BlockedMatrix(const CsrView& matrix, int columns, Team& team, const StopFlag& stop);

  /// All rows, with those that are cut left empty.
  const SlicedMatrix& whole() const { return whole_; }
  const std::vector<int32_t>& cutRows() const { return cutRows_; }

  /// The first stage of a product, which keeps its results for the second.
  template <Product kProduct>
  void multiplyCutRows(const double* vector, Team& team) const {
    if (cutRows_.empty()) return;
    team.forEach(static_cast<int>(pieces_.chunks.size()), [&](int chunk) {
      double products[SlicedMatrix::kChunkRows + 1];
      pieces_.multiply<kProduct>(chunk, vector, products);
      std::copy_n(products, pieces_.chunks[chunk].rows, &products_[pieces_.chunks[chunk].firstRow]);
    });
    joinPieces(kAddsTerms<kProduct>, team);
  }

  /// The second stage, for one chunk of `whole`. `products` has room for kChunkRows + 1.
  template <Product kProduct>
  void multiply(int chunk, const double* vector, double* products) const {
    whole_.multiply<kProduct>(chunk, vector, products);
    const int first = whole_.chunks[chunk].firstRow, end = first + whole_.chunks[chunk].rows;
    for (auto row = std::ranges::lower_bound(cutRows_, first); row != cutRows_.end() && *row < end; ++row)
      products[*row - first] = products_[row - cutRows_.begin()];
  }

  /// Multiplies each entry by its row's and its column's multiplier.
  void rescale(const double* own, const double* other, Team& team);
  size_t bytes() const;

 private:
  void joinPieces(bool isSum, Team& team) const;

  std::vector<int32_t> cutRows_;  ///< In order.
  SlicedMatrix whole_;
  SlicedMatrix pieces_;  ///< For each panel in turn, a row for each cut row.
  /// One for each piece. Once they are joined, the first panel's are those of the cut rows.
  mutable LargeVector<double> products_;
};

}  // namespace incumbent
