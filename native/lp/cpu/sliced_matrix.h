#pragma once

#include <cstdint>
#include <vector>

#include "lp/problem.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// A sparse matrix laid out for vector instructions. Its rows are cut into chunks, one task each. Within a
/// chunk, short rows are sorted by length and interleaved four at a time, so that loop lengths repeat and
/// branches are predicted; a long row fills all four lanes by itself.
struct SlicedMatrix {
  static constexpr int kLanes = 4;
  static constexpr int kChunkRows = 512;

  struct Slice {
    int32_t depth;         ///< Entries in each lane, padding included.
    uint16_t row[kLanes];  ///< Within the chunk; kChunkRows for an unused lane.
  };
  struct Chunk {
    int firstRow, rows;
    int firstSlice, firstLongSlice, endSlice;
    size_t firstEntry;
  };

  SlicedMatrix(const CsrView& matrix, Team& team);

  /// Multiplies each entry by its row's and its column's multiplier.
  void rescale(const double* own, const double* other, Team& team);
  size_t bytes() const;

  std::vector<Chunk> chunks;
  std::vector<Slice> slices;
  std::vector<int32_t> index;
  std::vector<double> value;       ///< Empty if, once rescaled, every value is exactly a float,
  std::vector<float> narrowValue;  ///< which these then are.
};

}  // namespace incumbent
