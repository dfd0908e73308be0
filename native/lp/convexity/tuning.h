// The tuning values of the test of convexity.
#pragma once

#include <cstddef>

namespace incumbent::tuning {

/// Rounding the entries to six digits moves an eigenvalue by less than this share of a row's norm.
constexpr double kEntryRounding = 1e-5;
/// Entries that show coarser rounding get a wider share, up to this.
constexpr double kMostEntryRounding = 1e-2;
/// Errors that are spread evenly over their steps move an eigenvalue by about 0.58 of the norm of a row's
/// steps.
constexpr double kShareOfSteps = 0.8;
/// Rounding shows in a sample of this size, if it has this many different values. A matrix that was typed has
/// fewer.
constexpr size_t kRoundingSample = 2000, kFewestRoundedValues = 40;
/// A common step is sought among this many digits of the largest value.
constexpr int kMostDigitsOfStep = 9;
/// Multiples of a coarser one, such as whole numbers, are taken to be exact.
constexpr double kCoarsestStep = 0.03;
/// A variance that is this small a share of another's, whatever its sign, may be what is left of a zero.
constexpr double kVanishingDiagonal = 1e-10;
/// A matrix with fewer entries is factorized without a try of conjugate gradients, if that takes at most this
/// many multiplications.
constexpr size_t kFewEntries = 100'000;
constexpr double kCheapWork = 5e8;
/// The most that any factorization may take. A dense matrix needs a third of its order for each entry.
constexpr double kLeastFactorWork = 3e9, kFactorWorkPerEntry = 3000, kMostFill = 3e8;
/// Conjugate gradients take this many iterations at a time, while they should converge within their limit:
/// the fewest, and more for as long as they read so many entries.
constexpr int kIterationsAtATime = 75, kFewestIterations = 600, kMostIterations = 4000;
constexpr double kIterationWork = 1e9;
/// The least residual of the iterates so far never shrinks along an eigenvector of negative curvature. That
/// part begins at about one, and is below this once in a thousand times; unless the curvature is slight, it
/// grows.
constexpr double kConclusiveResidual = 1e-3;

}  // namespace incumbent::tuning
