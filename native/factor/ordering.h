#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "lp/problem.h"
#include "runtime/stop_flag.h"

namespace incumbent::factor {

/// What a factorization takes: its multiplications, and the entries of L.
struct Cost {
  double work = 0, entries = 0;

  void addColumn(double length) { work += length * length / 2, entries += length; }
  bool exceeds(const Cost& most) const { return work > most.work || entries > most.entries; }
};

/// A fill-reducing order of the pivots of a symmetric matrix, which is given as its lower triangle. Returns
/// nothing as soon as the factorization is seen to cost more than `most`.
std::optional<std::vector<int>> minimumDegreeOrder(const CsrView& lower, Cost most, const StopFlag& stop);

}  // namespace incumbent::factor
