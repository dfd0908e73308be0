// Takes the place of native/lp/cuda/kernels.cuh: the same passes over the same tiles, one block after
// another.
#pragma once

#include <cuda_runtime.h>

#include "lp/cuda/tiles.h"
#include "lp/pass.h"

namespace incumbent {

/// Runs `block(number, totals)` for each block of the launch, and stores its totals.
template <class P, class Block>
void eachBlock(P& pass, double* partials, const Block& block) {
  using Totals = typename P::Totals;
  pass.begin();
  for (unsigned number = 0; number < gridDim.x; ++number) {
    Totals totals{};
    block(number, totals);
    for (int field = 0; field < kTotalsCount<Totals>; ++field)
      partials[gridDim.x * field + number] = reinterpret_cast<const double*>(&totals)[field];
  }
  pass.publish();
}

template <class Value, class P>
void sweepKernel(TiledMatrix matrix, const double* vector, P pass, double* partials, SweepMode) {
  eachBlock(pass, partials, [&](unsigned number, auto& totals) {
    const Tile& tile = matrix.tiles[number];
    const int rows = tile.isSegment() ? tile.segment() == 0 : tile.rows;
    for (int row = tile.firstRow; row < tile.firstRow + rows; ++row) {
      double sum = 0;
      for (int k = matrix.start[row]; k < matrix.start[row + 1]; ++k) {
        double term = static_cast<const Value*>(matrix.value)[k] * vector[matrix.index[k]];
        prepareTerms<P::kProduct>(term);
        sum = combineTotal(kAddsTerms<P::kProduct>, sum, term);
      }
      pass.apply(row, sum, pass.load(row), totals);
    }
  });
}

template <class P>
void eachKernel(int count, P pass, double* partials) {
  eachBlock(pass, partials, [&](unsigned number, auto& totals) {
    for (int i = number; i < count; i += gridDim.x) pass.apply(i, 0.0, pass.load(i), totals);
  });
}

inline void finishTotalsKernel(const double* partials, int places, int sums, double* totals) {
  for (int field = 0; field < static_cast<int>(gridDim.x); ++field) {
    totals[field] = 0;
    for (int place = 0; place < places; ++place)
      totals[field] = combineTotal(field < sums, totals[field], partials[field * places + place]);
  }
}

}  // namespace incumbent
