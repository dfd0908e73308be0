// The tuning values of the sparse LDLᵀ factorization.
#pragma once

namespace incumbent::tuning {

/// A variable with more neighbours than this multiple of the root of their number is ordered last.
constexpr double kDenseDegree = 10;
/// So are some of those with this multiple of the mean degree, if the ordering would otherwise read more
/// entries of its lists than these.
constexpr double kHighDegree = 5, kFewScans = 1e7, kScansPerEdge = 100;
/// An ordering is given up once it has read one entry for this many multiplications that were allowed.
constexpr double kWorkPerScan = 8;
/// The most columns of a panel. A strip of it and the block that it is multiplied by fit the first-level
/// cache.
constexpr int kWidestPanel = 64;
/// A supernode joins its parent if the zeros that this stores are few, or a small share of the entries.
constexpr double kFewZeros = 8, kZeroShare = 0.1;
/// Work is in multiplications. With less than this, waking a thread costs more than it gains.
constexpr double kLeastTaskWork = 5e5;
/// The subtrees that threads take are at most this share of all the work.
constexpr double kSubtreeShare = 1.0 / 32;

}  // namespace incumbent::tuning
