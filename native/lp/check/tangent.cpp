#include "lp/check/tangent.h"

#include <atomic>

#include "lp/check/transposed_product.h"

namespace incumbent {

CompensatedSum quadraticTerm(const LinearProblem& problem, std::span<const double> x,
                             const ParallelFor& parallel) {
  const CsrView& lower = problem.quadratic;
  const auto ofRows = [&](Chunk rows) {
    CompensatedSum sum;
    for (int i = rows.begin; i < rows.end; ++i) {
      if (x[i] == 0) continue;
      CompensatedSum row;
      for (int k = lower.start[i]; k < lower.start[i + 1]; ++k)
        row.addProduct(lower.index[k] == i ? lower.value[k] / 2 : lower.value[k], x[lower.index[k]]);
      sum.addProduct(row, x[i]);
    }
    return sum;
  };
  CompensatedSum total;
  for (const CompensatedSum& part : mapChunks(parallel, chunksOf(lower.rows(), lower.value.size()), ofRows))
    total.add(part);
  return total;
}

ZeroedArray<Sum> symmetricProduct(const LinearProblem& problem, std::span<const double> x,
                                  const ParallelFor& parallel) {
  const CsrView& lower = problem.quadratic;
  ZeroedArray<Sum> sums = transposedProduct(lower, lower.rows(), x, parallel);
  forChunks(parallel, chunksOf(lower.rows(), lower.value.size()), [&](Chunk rows) {
    for (int i = rows.begin; i < rows.end; ++i) {
      Sum sum = sums[i];
      for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
        if (lower.index[k] != i) sum.add(lower.value[k] * x[lower.index[k]]);
      }
      sums[i] = sum;
    }
  });
  return sums;
}

Tangent::Tangent(const LinearProblem& problem, std::span<const double> x, const ParallelFor& parallel)
    : gradient(symmetricProduct(problem, x, parallel)), separable(x.size(), parallel) {
  const CsrView& lower = problem.quadratic;
  const std::vector<Chunk> chunks = chunksOf(lower.rows(), lower.value.size());
  std::vector<std::atomic<bool>> isCoupled(x.size());
  forChunks(parallel, chunks, [&](Chunk rows) {
    for (int i = rows.begin; i < rows.end; ++i) {
      for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
        const int j = lower.index[k];
        if (j == i) separable[i] = std::max(0.0, problem.sign * lower.value[k]);
        for (const int end : {i, j}) {
          if (j != i && !isCoupled[end].load(std::memory_order_relaxed))
            isCoupled[end].store(true, std::memory_order_relaxed);
        }
      }
    }
  });
  const auto ofColumns = [&](Chunk columns) {
    std::pair<CompensatedSum, Norm> sums;
    for (int j = columns.begin; j < columns.end; ++j) {
      if (isCoupled[j].load(std::memory_order_relaxed)) separable[j] = 0;
      sums.second.add(gradient[j].value);
      gradient[j].add(problem.objective[j]);
      // The plane is that of the gradient as it was rounded.
      sums.first.addProduct(problem.objective[j], x[j]);
      sums.first.addProduct(gradient[j].value, -x[j]);
    }
    return sums;
  };
  CompensatedSum total = quadraticTerm(problem, x, parallel);
  Norm norm;
  for (const auto& [terms, ofProducts] : mapChunks(parallel, chunks, ofColumns))
    total.add(terms), norm.add(ofProducts);
  constant.addProduct(total, problem.sign);
  productNorm = norm.value();
}

}  // namespace incumbent
