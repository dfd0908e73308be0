// Takes the place of native/lp/cuda/kernels.cuh: the same passes over the same layouts, one block after
// another.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdlib>

#include "lp/cuda/strips.h"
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

template <class P>
void addTerm(double& sum, double value, double operand) {
  double term = value * operand;
  prepareTerms<P::kProduct>(term);
  sum = combineTotal(kAddsTerms<P::kProduct>, sum, term);
}

template <class Value, class P>
void sweepKernel(TiledMatrix matrix, const double* vector, P pass, double* partials, SweepMode) {
  eachBlock(pass, partials, [&](unsigned number, auto& totals) {
    const Tile& tile = matrix.tiles[number];
    const int end = tile.firstRow + (tile.isSegment() ? tile.segment() == 0 : tile.rows);
    const int interleaved = tile.isStack() ? kWarpThreads : 1;
    for (int first = tile.firstRow; first < end; first += interleaved) {
      const int rows = std::min(interleaved, end - first);
      const int32_t* const start = matrix.start + first;
      double sums[kWarpThreads];
      std::fill_n(sums, rows, 0);
      for (int entry = start[0], k = 0; entry < start[rows]; ++k) {
        for (int lane = 0; lane < rows; ++lane) {
          if (k >= start[lane + 1] - start[lane]) continue;
          addTerm<P>(sums[lane], static_cast<const Value*>(matrix.value)[entry], vector[matrix.index[entry]]);
          ++entry;
        }
      }
      for (int lane = 0; lane < rows; ++lane)
        pass.apply(first + lane, sums[lane], pass.load(first + lane), totals);
    }
  });
}

template <class Value, class P>
void stripKernel(StripMatrix matrix, const double* vector, P pass, double* partials, SweepMode) {
  eachBlock(pass, partials, [&](unsigned block, auto& totals) {
    for (int number = matrix.shareStart(block, gridDim.x); number < matrix.shareStart(block + 1, gridDim.x);
         ++number) {
      const Strip& strip = matrix.strips[number];
      if (number < matrix.panelStart[strip.panel] || number >= matrix.panelStart[strip.panel + 1])
        std::abort();
      const double* const panel = vector + (strip.panel << matrix.panelShift);
      const uint16_t* const column = matrix.column + size_t(number) * kStripEntries;
      const Value* const value = static_cast<const Value*>(matrix.value) + size_t(number) * kStripEntries;
      for (int lane = 0, entry = 0; lane < strip.rows; ++lane) {
        double sum = 0;
        for (bool goesOn = strip.filled >> lane & 1; goesOn; goesOn = !(column[entry++] & kRowEnd))
          addTerm<P>(sum, value[valuePosition<Value>(entry)], panel[column[entry] % kRowEnd]);
        pass.apply(strip.firstRow + lane, sum, pass.load(strip.firstRow + lane), totals);
      }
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
