#include "lp/check/tangent.h"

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

std::vector<Sum> symmetricProduct(const LinearProblem& problem, std::span<const double> x,
                                  const ParallelFor& parallel) {
  const CsrView& lower = problem.quadratic;
  const LargeVector<Sum> ofColumns = transposedProduct(lower, lower.rows(), x, parallel);
  std::vector<Sum> sums(ofColumns.begin(), ofColumns.end());
  const std::vector<Chunk> chunks = chunksOf(lower.rows(), lower.value.size());
  parallel.forEach(static_cast<int>(chunks.size()), [&](int chunk) {
    for (int i = chunks[chunk].begin; i < chunks[chunk].end; ++i) {
      Sum sum = sums[i];
      for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
        if (lower.index[k] != i) sum.add(lower.value[k] * x[lower.index[k]]);
      }
      sums[i] = sum;
    }
  });
  return sums;
}

std::vector<double> separableCurvature(const LinearProblem& problem) {
  const CsrView& lower = problem.quadratic;
  std::vector<double> curvature(problem.columns());
  std::vector<bool> isCoupled(curvature.size());
  for (int i = 0; i < lower.rows(); ++i) {
    bool hasProduct = false;
    for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
      if (lower.index[k] == i) {
        curvature[i] = std::max(0.0, problem.sign * lower.value[k]);
      } else if (lower.value[k] != 0) {
        isCoupled[lower.index[k]] = hasProduct = true;
      }
    }
    if (hasProduct) isCoupled[i] = true;
  }
  for (size_t j = 0; j < curvature.size(); ++j) curvature[j] *= !isCoupled[j];
  return curvature;
}

Tangent::Tangent(const LinearProblem& problem, std::span<const double> x, const ParallelFor& parallel)
    : gradient(symmetricProduct(problem, x, parallel)), separable(separableCurvature(problem)) {
  constant.addProduct(quadraticTerm(problem, x, parallel), problem.sign);
  Norm norm;
  for (int j = 0; j < problem.columns(); ++j) {
    norm.add(gradient[j].value);
    gradient[j].add(problem.objective[j]);
    // The plane is that of the gradient as it was rounded.
    constant.addProduct(problem.objective[j], problem.sign * x[j]);
    constant.addProduct(gradient[j].value, -problem.sign * x[j]);
  }
  productNorm = norm.value();
}

}  // namespace incumbent
