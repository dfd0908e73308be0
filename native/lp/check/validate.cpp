#include "lp/check/validate.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <string>
#include <vector>

#include "lp/chunks.h"

namespace incumbent {
namespace {

constexpr double kInfiniteLimit = 1e20;

[[noreturn]] void throwInvalid(const std::string& array, size_t position, const std::string& cause) {
  throw InputError(array + "[" + std::to_string(position) + "]", cause);
}

/// Throws the fault of the earliest chunk that has one, whichever is found first.
template <class Test>
void testChunks(const ParallelFor& parallel, const std::vector<Chunk>& chunks, const Test& test) {
  const auto faultOf = [&](Chunk chunk) {
    try {
      return test(chunk), std::exception_ptr();
    } catch (const InputError&) {
      return std::current_exception();
    }
  };
  for (const std::exception_ptr& fault : mapChunks(parallel, chunks, faultOf)) {
    if (fault) std::rethrow_exception(fault);
  }
}

void requireFinite(const std::string& array, std::span<const double> values, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    if (std::isfinite(values[i])) continue;
    throwInvalid(
        array, i,
        std::string("expected a finite number, received ") + (std::isnan(values[i]) ? "NaN" : "Infinity"));
  }
}

void validateStarts(const std::string& name, const CsrView& matrix) {
  using std::to_string;
  const int rows = matrix.rows();
  if (matrix.start[0] != 0)
    throwInvalid(name + ".rowStart", 0, "expected 0, received " + to_string(matrix.start[0]));
  for (int i = 1; i <= rows; ++i) {
    if (matrix.start[i] >= matrix.start[i - 1]) continue;
    throwInvalid(name + ".rowStart", i, to_string(matrix.start[i]) + " is less than the entry before it");
  }
  if (matrix.start[rows] != std::ssize(matrix.value)) {
    throwInvalid(name + ".rowStart", rows,
                 "expected the number of values, " + to_string(matrix.value.size()) + ", received " +
                     to_string(matrix.start[rows]));
  }
}

void validateColumns(const std::string& name, const CsrView& matrix, Chunk rows, int columns, bool isTriangle,
                     const StopFlag& stop) {
  using std::to_string;
  std::vector<bool> isInRow(columns);
  for (int i = rows.begin; i < rows.end; ++i) {
    stop.throwIfRequested();
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int j = matrix.index[k];
      if (j < 0 || j >= columns) {
        throwInvalid(name + ".columns", k,
                     "column " + to_string(j) + " is out of range for " + to_string(columns) + " variables");
      }
      if (isTriangle && j > i) {
        throwInvalid(name + ".columns", k,
                     "column " + to_string(j) + " lies above the diagonal in row " + to_string(i) +
                         "; give only the lower triangle");
      }
      if (isInRow[j]) {
        throwInvalid(name + ".columns", k,
                     "column " + to_string(j) + " appears twice in row " + to_string(i));
      }
      isInRow[j] = true;
    }
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) isInRow[matrix.index[k]] = false;
  }
}

void validateMatrix(const std::string& name, const CsrView& matrix, int columns, bool isTriangle,
                    const ParallelFor& parallel, const StopFlag& stop) {
  validateStarts(name, matrix);
  const std::vector<Chunk> shares = chunksOf(matrix.rows(), matrix.value.size(), 2 * parallel.threads - 1);
  testChunks(parallel, shares,
             [&](Chunk rows) { validateColumns(name, matrix, rows, columns, isTriangle, stop); });
  testChunks(parallel, shares, [&](Chunk rows) {
    requireFinite(name + ".values", matrix.value, matrix.start[rows.begin], matrix.start[rows.end]);
  });
}

/// Returns the first pair that crosses by more than rounding, or -1.
int validateLimits(const char* lowerName, std::span<const double> lower, const char* upperName,
                   std::span<const double> upper, bool& huge) {
  const auto isHuge = [](double limit) { return std::isfinite(limit) && std::abs(limit) >= kInfiniteLimit; };
  int crossed = -1;
  for (int i = 0; i < std::ssize(lower); ++i) {
    const double low = lower[i], high = upper[i];
    if (std::isnan(low) || std::isnan(high)) {
      throwInvalid(std::isnan(low) ? lowerName : upperName, i,
                   "expected a number or ±Infinity, received NaN");
    }
    huge = huge || isHuge(low) || isHuge(high);
    const bool crosses = low >= kInfiniteLimit || high <= -kInfiniteLimit ||
                         low - high > 1e-12 * std::max({1.0, std::abs(low), std::abs(high)});
    if (crosses && crossed < 0) crossed = i;
  }
  return crossed;
}

}  // namespace

Validation validate(const LinearProblem& problem, const StopFlag& stop, const ParallelFor& parallel) {
  requireFinite("objective", problem.objective, 0, problem.objective.size());
  validateMatrix("matrix", problem.matrix, problem.columns(), false, parallel, stop);
  if (!problem.quadratic.start.empty())
    validateMatrix("quadratic", problem.quadratic, problem.columns(), true, parallel, stop);
  for (size_t j = 0; j < problem.integer.size(); ++j) {
    if (problem.integer[j] > 1)
      throwInvalid("integer", j, "expected 0 or 1, received " + std::to_string(problem.integer[j]));
  }
  Validation found;
  found.crossedRow =
      validateLimits("rowLower", problem.rowLower, "rowUpper", problem.rowUpper, found.hugeLimits);
  found.crossedColumn = validateLimits("lower", problem.lower, "upper", problem.upper, found.hugeLimits);
  return found;
}

}  // namespace incumbent
