#pragma once

#include <vector>

#include "lp/problem.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// The variables of a direction along which the objective curves the wrong way, with those that move furthest
/// first. It is empty if the objective is convex, or is so but for the rounding of Q to six digits.
///
/// A Cholesky factorization decides. Where that would cost too much, conjugate gradients look for such a
/// direction, and can miss one whose curvature is very slight beside the largest.
std::vector<int> nonconvexVariables(const LinearProblem& problem, const ParallelFor& parallel,
                                    const StopFlag& stop);

}  // namespace incumbent
