// Coordinate ascent on Σ log D + μ · log det(Q − D), with a falling μ. With V = (Q − D)⁻¹, an entry of D can
// grow by 1 / V_jj, and its best value is that limit over 1 + μ.
#include "tree/presolve/diagonal.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

/// A dense symmetric matrix.
struct Square {
  int size;
  std::vector<double> values = std::vector<double>(size_t(size) * size);

  double& at(int i, int j) { return values[size_t(i) * size + j]; }

  /// Adds a multiple of the outer product of its own row.
  void addOuterProduct(int row, double multiple) {
    const std::vector<double> own(&at(row, 0), &at(row, 0) + size);
    for (int i = 0; i < size; ++i) {
      double *const target = &at(i, 0), factor = multiple * own[i];
      for (int j = 0; j < size; ++j) target[j] += factor * own[j];
    }
  }

  /// By Gauss and Jordan's sweeps. Returns false, and is of no more use, unless it is clearly positive
  /// definite.
  bool invert(const StopFlag& stop) {
    for (int k = 0; k < size; ++k) {
      stop.throwIfRequested();
      const double pivot = at(k, k);
      if (!(pivot > tuning::kLeastExtractionPivot)) return false;
      const std::vector<double> own(&at(k, 0), &at(k, 0) + size);
      addOuterProduct(k, -1 / pivot);
      for (int j = 0; j < size; ++j) at(k, j) = at(j, k) = own[j] / pivot;
      at(k, k) = -1 / pivot;
    }
    for (double& value : values) value = -value;
    return true;
  }
};

/// For a matrix of correlations.
std::vector<double> extractFromBlock(Square block, const std::vector<bool>& wanted, const StopFlag& stop) {
  std::vector<double> diagonal(block.size);
  Square inverse = block;
  if (!inverse.invert(stop)) return diagonal;
  const double sweeps = std::clamp(std::floor(tuning::kExtractionWork / std::pow(block.size, 3)), 3.0, 30.0);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const double barrier =
        tuning::kFirstBarrier * std::pow(tuning::kLastBarrier / tuning::kFirstBarrier, sweep / (sweeps - 1));
    for (int j = 0; j < block.size; ++j) {
      if (!wanted[j]) continue;
      stop.throwIfRequested();
      const double change = (diagonal[j] + 1 / inverse.at(j, j)) / (1 + barrier) - diagonal[j];
      inverse.addOuterProduct(j, change / (1 - change * inverse.at(j, j)));
      diagonal[j] += change;
    }
  }
  // The updates have lost digits, so the result is tested afresh.
  for (int j = 0; j < block.size; ++j) block.at(j, j) -= diagonal[j] = 0.999 * std::max(0.0, diagonal[j]);
  return block.invert(stop) ? diagonal : std::vector<double>(block.size);
}

}  // namespace

std::vector<double> extractDiagonal(const CsrView& lower, const std::vector<bool>& wanted,
                                    const StopFlag& stop) {
  const int size = lower.rows();
  std::vector<double> diagonal(size);
  std::vector<int> leader(size), position(size);
  std::iota(leader.begin(), leader.end(), 0);
  const auto leaderOf = [&](int j) {
    while (leader[j] != j) j = leader[j] = leader[leader[j]];
    return j;
  };
  for (int i = 0; i < size; ++i) {
    for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
      if (lower.index[k] == i) diagonal[i] = std::max(0.0, lower.value[k]);
      leader[leaderOf(i)] = leaderOf(lower.index[k]);
    }
  }
  std::map<int, std::vector<int>> blocks;
  for (int j = 0; j < size; ++j) blocks[leaderOf(j)].push_back(j);

  std::vector<double> extracted(size);
  for (const auto& [first, members] : blocks) {
    std::vector<bool> own;
    for (const int j : members) position[j] = static_cast<int>(own.size()), own.push_back(wanted[j]);
    if (members.size() == 1 && own[0]) extracted[first] = diagonal[first];
    if (members.size() == 1 || members.size() > tuning::kLargestExtraction || !std::ranges::count(own, true))
      continue;
    Square block{static_cast<int>(members.size())};
    for (const int i : members) {
      for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
        const int j = lower.index[k];
        block.at(position[i], position[j]) = block.at(position[j], position[i]) =
            lower.value[k] / std::sqrt(diagonal[i]) / std::sqrt(diagonal[j]);
      }
    }
    const std::vector<double> shares = extractFromBlock(std::move(block), own, stop);
    for (const int j : members) extracted[j] = shares[position[j]] * diagonal[j];
  }
  return extracted;
}

}  // namespace incumbent::tree
