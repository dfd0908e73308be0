#pragma once

#include <vector>

#include "lp/problem.h"
#include "runtime/stop_flag.h"

namespace incumbent::tree {

/// A large diagonal D ≥ 0 that leaves Q − D positive semidefinite, and is zero where it is not `wanted`. Q is
/// given as its lower triangle. Variables that products join into a singular or a very large block get none.
std::vector<double> extractDiagonal(const CsrView& lower, const std::vector<bool>& wanted,
                                    const StopFlag& stop);

}  // namespace incumbent::tree
