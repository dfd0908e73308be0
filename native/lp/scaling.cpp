#include "lp/scaling.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "lp/chunks.h"

namespace incumbent {
namespace {

std::vector<double> product(std::span<const double> values, const std::vector<double>& factors) {
  std::vector<double> result(values.size());
  for (size_t i = 0; i < values.size(); ++i) result[i] = values[i] * factors[i];
  return result;
}

std::vector<double> quotients(double dividend, const std::vector<double>& divisors) {
  std::vector<double> result(divisors.size());
  for (size_t i = 0; i < divisors.size(); ++i) result[i] = dividend / divisors[i];
  return result;
}

std::vector<double> scaleBounds(std::span<const double> bounds, const std::vector<double>& factors) {
  const bool isUnmoved = !bounds.empty() && (bounds[0] == 0 || std::isinf(bounds[0])) &&
                         std::ranges::all_of(bounds, [&](double bound) { return bound == bounds[0]; });
  return isUnmoved ? std::vector{bounds[0]} : product(bounds, factors);
}

}  // namespace

Scaling scalingOf(const LinearProblem& problem, Multipliers multipliers) {
  Scaling scaling;
  const double limits =
      limitNorm(product(problem.rowLower, multipliers.rows), product(problem.rowUpper, multipliers.rows));
  scaling.limitScale = 1 / (1 + limits);
  scaling.costScale = 1 / (1 + euclideanNorm(product(problem.objective, multipliers.columns)));
  scaling.columnFactor = quotients(scaling.limitScale, multipliers.columns);
  scaling.rowFactor = quotients(scaling.costScale, multipliers.rows);
  scaling.multipliers = std::move(multipliers);
  scaling.unit = 1 / (scaling.limitScale * scaling.costScale);
  return scaling;
}

ScaledVectors scaleVectors(const LinearProblem& problem, Scaling& scaling) {
  ScaledVectors scaled{product(problem.objective, scaling.multipliers.columns),
                       scaleBounds(problem.lower, scaling.columnFactor),
                       scaleBounds(problem.upper, scaling.columnFactor),
                       product(problem.rowLower, scaling.multipliers.rows),
                       product(problem.rowUpper, scaling.multipliers.rows)};
  scaling.limitNorm = limitNorm(scaled.rowLower, scaled.rowUpper) * scaling.limitScale;
  scaling.costNorm = euclideanNorm(scaled.cost) * scaling.costScale;
  for (double& cost : scaled.cost) cost *= problem.sign * scaling.costScale;
  for (double& limit : scaled.rowLower) limit *= scaling.limitScale;
  for (double& limit : scaled.rowUpper) limit *= scaling.limitScale;
  return scaled;
}

Csr scaledColumns(const CsrView& matrix, const Multipliers& multipliers, std::span<const int32_t> kept,
                  const ParallelFor& parallel) {
  // The bits fit the cache, where the positions would not.
  std::vector<bool> isKept(multipliers.columns.size());
  const auto position = std::make_unique_for_overwrite<int32_t[]>(isKept.size());
  for (int at = 0; at < std::ssize(kept); ++at) {
    isKept[kept[at]] = true;
    position[kept[at]] = at;
  }
  Csr result{std::vector<int32_t>(matrix.rows() + 1), {}, {}};
  const std::vector<Chunk> chunks = chunksOf(matrix.rows(), matrix.value.size());
  const auto entries = mapChunks(parallel, chunks, [&](Chunk rows) {
    std::vector<int32_t> found;
    for (int i = rows.begin; i < rows.end; ++i) {
      const size_t before = found.size();
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
        if (isKept[matrix.index[k]]) found.push_back(k);
      }
      result.start[i + 1] = static_cast<int32_t>(found.size() - before);
    }
    return found;
  });
  std::inclusive_scan(result.start.begin(), result.start.end(), result.start.begin());
  result.index.resize(result.start.back());
  result.value.resize(result.start.back());
  parallel.forEach(static_cast<int>(chunks.size()), [&](int chunk) {
    const int32_t* next = entries[chunk].data();
    for (int i = chunks[chunk].begin; i < chunks[chunk].end; ++i) {
      for (int to = result.start[i]; to < result.start[i + 1]; ++to, ++next) {
        const int j = matrix.index[*next];
        result.index[to] = position[j];
        result.value[to] = matrix.value[*next] * (multipliers.rows[i] * multipliers.columns[j]);
      }
    }
  });
  return result;
}

void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals) {
  for (int j = 0; j < problem.columns(); ++j) {
    x[j] = std::min(std::max(x[j], problem.lower[j]), problem.upper[j]) * scaling.columnFactor[j];
  }
  for (int i = 0; i < problem.rows(); ++i) {
    const double y = problem.sign * duals[i];
    duals[i] = std::isinf(y > 0 ? problem.rowLower[i] : problem.rowUpper[i]) ? 0 : y * scaling.rowFactor[i];
  }
}

void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y, const ParallelFor& parallel) {
  forChunks(parallel, chunksOf(problem.columns(), 0), [&](Chunk columns) {
    for (int j = columns.begin; j < columns.end; ++j) {
      const double factor = scaling.columnFactor[j], lower = problem.lower[j], upper = problem.upper[j];
      x[j] = x[j] <= lower * factor ? lower : x[j] >= upper * factor ? upper : x[j] / factor;
    }
  });
  forChunks(parallel, chunksOf(problem.rows(), 0), [&](Chunk rows) {
    for (int i = rows.begin; i < rows.end; ++i) y[i] = problem.sign * y[i] / scaling.rowFactor[i] + 0.0;
  });
}

void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual) {
  for (size_t j = 0; j < primal.size(); ++j) primal[j] /= scaling.columnFactor[j];
  for (size_t i = 0; i < dual.size(); ++i) dual[i] /= scaling.rowFactor[i];
}

}  // namespace incumbent
