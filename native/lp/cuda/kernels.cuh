// The kernels behind passes. Every sum is taken in a fixed order and no atomic touches a floating-point
// value, so a run repeats bit for bit.
#pragma once

#include "lp/cuda/tiles.h"
#include "lp/pass.h"

namespace incumbent {

/// Combines one value from each thread; the result is valid in thread 0.
__device__ inline double combineInBlock(bool isSum, double value) {
  __shared__ double ofWarp[kBlockThreads / kWarpThreads];
  for (int distance = kWarpThreads / 2; distance > 0; distance /= 2) {
    value = combineTotal(isSum, value, __shfl_down_sync(~0u, value, distance));
  }
  if (threadIdx.x % kWarpThreads == 0) ofWarp[threadIdx.x / kWarpThreads] = value;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int warp = 1; warp < kBlockThreads / kWarpThreads; ++warp)
      value = combineTotal(isSum, value, ofWarp[warp]);
  }
  __syncthreads();
  return value;
}

/// Partial totals are stored field by field, with one place for each block. With `kAlone` one thread has
/// them all; otherwise the whole block calls.
template <bool kAlone, class Totals>
__device__ void storePartials(const Totals& totals, double* partials, int place) {
  constexpr int kCount = kTotalsCount<Totals>;
  if constexpr (kCount > 0) {
    double fields[kCount];
    memcpy(fields, &totals, sizeof totals);
#pragma unroll
    for (int field = 0; field < kCount; ++field) {
      const double value = kAlone ? fields[field] : combineInBlock(field < Totals::kSums, fields[field]);
      if (threadIdx.x == 0) partials[size_t{gridDim.x} * field + place] = value;
    }
  }
}

/// Where kernels overlap, nothing that an earlier one writes may be read, and nothing written, before this.
/// It then lets the next kernel start.
__device__ inline void takeTurn() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

template <class P>
__device__ double termOf(double value, double operand) {
  double term = __dmul_rn(value, operand);
  prepareTerms<P::kProduct>(term);
  return term;
}

/// Loads past the L1 cache, which is left to the vector.
__device__ inline int loadOnce(const int32_t* at) {
  int value;
  asm volatile("ld.global.L1::no_allocate.s32 %0, [%1];" : "=r"(value) : "l"(at));
  return value;
}
__device__ inline float loadOnce(const float* at) {
  return __int_as_float(loadOnce(reinterpret_cast<const int32_t*>(at)));
}
__device__ inline double loadOnce(const double* at) {
  double value;
  asm volatile("ld.global.L1::no_allocate.f64 %0, [%1];" : "=d"(value) : "l"(at));
  return value;
}

/// The entries of up to a tile that fall to this thread. Positions past the end repeat the last entry, so
/// that no branch keeps one load from being issued before another has arrived.
template <class Value>
class Entries {
 public:
  __device__ Entries(const TiledMatrix& matrix, int begin, int end) {
    const unsigned last = max(end, 1) - 1;
#pragma unroll
    for (int k = 0; k < kEach; ++k) {
      const unsigned entry = min(static_cast<unsigned>(begin) + positionOf(k), last);
      index_[k] = loadOnce(matrix.index + entry);
      value_[k] = loadOnce(static_cast<const Value*>(matrix.value) + entry);
    }
  }

  /// Calls `use(position, term)` for each.
  template <class P, class Use>
  __device__ void forEachTerm(const double* vector, const Use& use) const {
    double operands[kEach];
#pragma unroll
    for (int k = 0; k < kEach; ++k) operands[k] = vector[index_[k]];
#pragma unroll
    for (int k = 0; k < kEach; ++k) use(positionOf(k), termOf<P>(value_[k], operands[k]));
  }

 private:
  static constexpr int kEach = kTileEntries / kBlockThreads;
  __device__ static int positionOf(int k) { return k * kBlockThreads + threadIdx.x; }

  int index_[kEach];
  Value value_[kEach];
};

/// The block that finishes a long row's last segment adds the segments up, in their order, and applies the
/// pass.
template <class Value, class P>
__device__ void sweepSegment(const TiledMatrix& matrix, const Tile& tile, const double* vector, P& pass,
                             double* partials, SweepMode mode) {
  constexpr bool kAdds = kAddsTerms<P::kProduct>;
  const int row = tile.firstRow, firstTile = blockIdx.x - tile.segment();
  const int segments = (__ldg(matrix.start + row + 1) - __ldg(matrix.start + row) - 1) / kSegmentEntries + 1;
  double sum = 0;
#pragma unroll 1
  for (int left = tile.end - tile.begin; left > 0; left -= kTileEntries) {
    const Entries<Value> entries(matrix, tile.end - left, tile.end);
    if (mode.overlaps) takeTurn();
    entries.template forEachTerm<P>(vector, [&](int position, double term) {
      sum = combineTotal(kAdds, sum, position < left ? term : 0);
    });
  }
  pass.begin();
  sum = combineInBlock(kAdds, sum);
  if (threadIdx.x >= kWarpThreads) return;

  typename P::Totals totals{};
  if (segments > 1) {
    unsigned earlier = 0;
    if (threadIdx.x == 0) {
      if (tile.segment() > 0) storePartials<true>(totals, partials, blockIdx.x);
      matrix.segmentSums[blockIdx.x] = sum;
      __threadfence();
      earlier = atomicInc(matrix.arrivals + firstTile, segments - 1);  // Wraps to zero for the next sweep.
    }
    if (__shfl_sync(~0u, earlier, 0) != static_cast<unsigned>(segments - 1)) return;
    __threadfence();
    sum = 0;
#pragma unroll 1
    for (int s = threadIdx.x; s < segments; s += kWarpThreads)
      sum = combineTotal(kAdds, sum, __ldcg(matrix.segmentSums + firstTile + s));
    for (int distance = kWarpThreads / 2; distance > 0; distance /= 2)
      sum = combineTotal(kAdds, sum, __shfl_down_sync(~0u, sum, distance));
  }
  if (threadIdx.x != 0) return;
  pass.apply(row, sum, pass.load(row), totals);
  storePartials<true>(totals, partials, firstTile);
}

/// The block loads its entries in order, whatever rows they belong to, and leaves their terms in shared
/// memory for each row's lanes to add. Unstaged, the lanes fetch them: slower, with the same sums.
template <class Value, class P>
__device__ void sweepRun(const TiledMatrix& matrix, const Tile& tile, const double* vector, P& pass,
                         double* partials, SweepMode mode) {
  constexpr bool kAdds = kAddsTerms<P::kProduct>;
  extern __shared__ double terms[];
  const int shift = laneShift(tile.rows), lanes = 1 << shift;
  const int lane = threadIdx.x & (lanes - 1), number = threadIdx.x >> shift;
  // Threads without a row repeat the last, and write nothing.
  const int row = tile.firstRow + min(number, tile.rows - 1);
  const int begin = matrix.start[row], end = matrix.start[row + 1];
  const Entries<Value> entries(matrix, tile.begin, tile.end);
  if (mode.overlaps) takeTurn();

  typename P::Operands operands;
  const auto loadOperands = [&] {
    pass.begin();
    operands = pass.load(row);
  };
  double sum = 0;
  if (mode.staged) {
    entries.template forEachTerm<P>(vector, [&](int position, double term) { terms[position] = term; });
    loadOperands();  // Any sooner, and they would take the registers that a sixth block needs.
    __syncthreads();
#pragma unroll 1
    for (int k = begin - tile.begin + lane; k < end - tile.begin; k += lanes)
      sum = combineTotal(kAdds, sum, terms[k]);
  } else {
    loadOperands();
#pragma unroll 1
    for (int k = begin + lane; k < end; k += lanes) {
      const double value = static_cast<const Value*>(matrix.value)[k];
      sum = combineTotal(kAdds, sum, termOf<P>(value, vector[matrix.index[k]]));
    }
  }
#pragma unroll 1
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    sum = combineTotal(kAdds, sum, __shfl_down_sync(~0u, sum, distance));

  typename P::Totals totals{};
  if (lane == 0 && number < tile.rows) pass.apply(row, sum, operands, totals);
  storePartials<false>(totals, partials, blockIdx.x);
}

/// For the passes of a plain step. Compute capability 7.5 has room for four.
#if __CUDA_ARCH__ == 750
constexpr int kLeastResidentBlocks = 4;
#else
constexpr int kLeastResidentBlocks = 6;
#endif

/// A sparse product fused with the update of each row. One block a tile.
template <class Value, class P>
__global__ void __launch_bounds__(kBlockThreads,
                                  kTotalsCount<typename P::Totals> == 0 ? kLeastResidentBlocks : 1)
    sweepKernel(TiledMatrix matrix, const double* vector, P pass, double* partials, SweepMode mode) {
  const Tile tile = matrix.tiles[blockIdx.x];
  if (tile.isSegment()) {
    sweepSegment<Value>(matrix, tile, vector, pass, partials, mode);
  } else {
    sweepRun<Value>(matrix, tile, vector, pass, partials, mode);
  }
  if (blockIdx.x == 0 && threadIdx.x == 0) pass.publish();
}

template <class P>
__global__ void __launch_bounds__(kBlockThreads) eachKernel(int count, P pass, double* partials) {
  pass.begin();
  typename P::Totals totals{};
  for (int64_t i = blockIdx.x * kBlockThreads + threadIdx.x; i < count; i += gridDim.x * kBlockThreads) {
    pass.apply(static_cast<int>(i), 0.0, pass.load(static_cast<int>(i)), totals);
  }
  storePartials<false>(totals, partials, blockIdx.x);
  if (blockIdx.x == 0 && threadIdx.x == 0) pass.publish();
}

/// One block a field of the totals.
static __global__ void __launch_bounds__(kBlockThreads)
    finishTotalsKernel(const double* partials, int places, int sums, double* totals) {
  takeTurn();
  const bool isSum = static_cast<int>(blockIdx.x) < sums;
  double value = 0;
  for (int place = threadIdx.x; place < places; place += kBlockThreads) {
    value = combineTotal(isSum, value, __ldcg(partials + size_t{blockIdx.x} * places + place));
  }
  value = combineInBlock(isSum, value);
  if (threadIdx.x == 0) totals[blockIdx.x] = value;
}

}  // namespace incumbent
