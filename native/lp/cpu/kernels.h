// One task of a pass on the CPU, compiled once for each instruction set.
#pragma once

#include "lp/cpu/sliced_matrix.h"
#include "lp/pass.h"

namespace incumbent {

/// The products of one chunk's rows with a vector. `products` has room for kChunkRows + 1.
template <Product kProduct, class Value>
HOST_DEVICE void multiplyChunk(const SlicedMatrix& matrix, const SlicedMatrix::Chunk& chunk,
                               const Value* value, const double* vector, double* products) {
  constexpr int kLanes = SlicedMatrix::kLanes;
  constexpr bool kAdds = kAddsTerms<kProduct>;
  using Lanes = double __attribute__((vector_size(kLanes * sizeof(double))));
  const int32_t* index = matrix.index.data() + chunk.firstEntry;
  value += chunk.firstEntry;
  for (int s = chunk.firstSlice; s < chunk.endSlice; ++s) {
    const SlicedMatrix::Slice& slice = matrix.slices[s];
    Lanes sum = {};
    for (int depth = slice.depth; depth > 0; --depth, index += kLanes, value += kLanes) {
      Lanes terms{value[0], value[1], value[2], value[3]};
      terms *= Lanes{vector[index[0]], vector[index[1]], vector[index[2]], vector[index[3]]};
      prepareTerms<kProduct>(terms);
      sum = kAdds ? sum + terms : sum > terms ? sum : terms;
    }
    if (s < chunk.firstLongSlice) {
      for (int lane = 0; lane < kLanes; ++lane) products[slice.row[lane]] = sum[lane];
    } else {
      products[slice.row[0]] =
          combineTotal(kAdds, combineTotal(kAdds, sum[0], sum[1]), combineTotal(kAdds, sum[2], sum[3]));
    }
  }
}

// The pass comes by value, so that the compiler knows that its stores leave its own fields alone.
template <class P, class ProductOf>
HOST_DEVICE typename P::Totals applyToRange(const P pass, int first, int count, const ProductOf& productOf) {
  typename P::Totals totals{};
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (int at = 0; at < count; ++at) pass.apply(first + at, productOf(at), pass.load(first + at), totals);
  return totals;
}

template <class P>
struct SweepTask {
  const SlicedMatrix& matrix;
  const double* vector;
  const P& pass;

  HOST_DEVICE typename P::Totals operator()(int task) const {
    const SlicedMatrix::Chunk chunk = matrix.chunks[task];
    double products[SlicedMatrix::kChunkRows + 1];
    if (matrix.value.empty()) {
      multiplyChunk<P::kProduct>(matrix, chunk, matrix.narrowValue.data(), vector, products);
    } else {
      multiplyChunk<P::kProduct>(matrix, chunk, matrix.value.data(), vector, products);
    }
    return applyToRange(pass, chunk.firstRow, chunk.rows, [&](int at) { return products[at]; });
  }
};

template <class P>
struct RangeTask {
  static constexpr int kLength = 4096;
  int count;
  const P& pass;

  HOST_DEVICE typename P::Totals operator()(int task) const {
    const int first = task * kLength;
    return applyToRange(pass, first, count - first < kLength ? count - first : kLength,
                        [](int) { return 0.0; });
  }
};

#ifdef __x86_64__
template <class Task>
__attribute__((target("avx2,fma"))) auto runWithAvx2(const Task& task, int which) {
  return task(which);
}
#endif

/// Runs a task with AVX2 where the processor has it, and with the baseline instructions elsewhere.
template <class Task>
auto runVectorized(const Task& task, int which) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return runWithAvx2(task, which);
#endif
  return task(which);
}

}  // namespace incumbent
