// The dense kernels of the factorization. Matrices are stored by columns. They are inlined into a task of
// `runVectorized`, and may read, but never write, a few places past the end of a column.
#pragma once

#include <algorithm>
#include <cstring>

#include "factor/tuning.h"
#include "runtime/host_device.h"

namespace incumbent::factor {

using Lanes = double __attribute__((vector_size(32), aligned(8), may_alias));
constexpr int kLanes = 4, kTileRows = 2 * kLanes, kTileColumns = 4, kStripRows = 4 * kLanes;

/// Columns that are this far apart.
struct Block {
  double* values;
  size_t stride;

  HOST_DEVICE double* column(int j) const { return values + j * stride; }
};

HOST_DEVICE const Lanes* lanesAt(const double* values) { return reinterpret_cast<const Lanes*>(values); }

HOST_DEVICE double dot(const double* a, const double* b, int count) {
  Lanes sums[2] = {};
  int i = 0;
  for (; i + 2 * kLanes <= count; i += 2 * kLanes) {
    for (int half = 0; half < 2; ++half) sums[half] += lanesAt(a + i)[half] * lanesAt(b + i)[half];
  }
  sums[0] += sums[1];
  double sum = (sums[0][0] + sums[0][1]) + (sums[0][2] + sums[0][3]);
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

/// A tile of A·Bᵀ, where B is packed with `kTileColumns` entries for each of its `depth` columns.
HOST_DEVICE void multiplyTile(Block a, const double* b, int depth, double (&tile)[kTileColumns][kTileRows]) {
  Lanes sums[kTileColumns][2] = {};
  for (int k = 0; k < depth; ++k) {
    const Lanes upper = lanesAt(a.column(k))[0], lower = lanesAt(a.column(k))[1];
#pragma GCC unroll 4
    for (int j = 0; j < kTileColumns; ++j) {
      sums[j][0] += upper * b[k * kTileColumns + j];
      sums[j][1] += lower * b[k * kTileColumns + j];
    }
  }
  std::memcpy(tile, sums, sizeof sums);
}

/// Turns `count` rows below a factorized diagonal block into rows of L. Row j of `scaled` is that of L·D, and
/// ends in the inverse of its pivot.
HOST_DEVICE void solveStrip(Block strip, int count, int width, const double* scaled) {
  for (int j = 0; j < width; ++j, scaled += j) {
    Lanes sums[4];
    std::memcpy(sums, strip.column(j), sizeof sums);
    for (int k = 0; k < j; ++k) {
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part) sums[part] -= lanesAt(strip.column(k))[part] * scaled[k];
    }
    for (Lanes& part : sums) part *= scaled[j];
    count == kStripRows ? std::memcpy(strip.column(j), sums, sizeof sums)
                        : std::memcpy(strip.column(j), sums, count * sizeof(double));
  }
}

}  // namespace incumbent::factor
