// The tuning values of simplex. Tolerances apply to the scaled problem, whose entries and costs are near one.
#pragma once

namespace incumbent::tuning {

// The factorization.

/// A smaller result of a solve or an elimination is rounding noise, and is dropped.
constexpr double kNoise = 1e-14;
/// A pivot is at least this share of its column's largest entry, and at least this large.
constexpr double kPivotThreshold = 0.1, kSmallestFactorPivot = 1e-10;
/// Markowitz's search settles for the best pivot of this many rows and columns.
constexpr int kPivotSearch = 4;
/// A solve follows the nonzeros by a depth-first search if its results have lately been this sparse.
constexpr double kHypersparseDensity = 0.04;
/// The most updates between factorizations. They come sooner once solves have lost the time that one takes.
constexpr int kMostUpdates = 200, kFewestUpdates = 25;

// Both methods.

/// Geometric-mean passes. More change little once the factors are rounded to powers of two.
constexpr int kSimplexScalingPasses = 4;
/// No row or column is scaled by more than two to this power, so that tolerances keep a meaning for the user.
constexpr int kMostScalingBits = 20;
/// The ratio tests ignore smaller entries, and a larger limit applies once updates have added their errors.
constexpr double kSmallestFreshPivot = 1e-9, kSmallestPivot = 1e-7;
/// A pivot that its row and its column disagree on by this share shows that the factors have decayed.
constexpr double kPivotMismatch = 1e-7;
/// Costs and bounds are perturbed by about this share, far above the dual tolerance, so that ties are rare.
constexpr double kCostPerturbation = 3e-7, kBoundPerturbation = 1e-6;
/// The degenerate pivots in a row after which unbounded columns' costs, or the bounds, are perturbed too.
constexpr int kStallPivots = 60;
/// Removing one method's perturbation can leave work for the other. They alternate at most this often.
constexpr int kMostCleanUps = 12;

// Dual simplex.

/// A steepest-edge weight never falls below this. A row is chosen again if its weight was too low by this
/// factor.
constexpr double kLeastWeight = 1e-4, kMostWeightError = 4;
/// The ratio test gives up a longer step for a pivot that is this many times larger.
constexpr double kPivotPreference = 10;

// Primal simplex.

/// Devex starts a new reference framework when a weight has grown this large.
constexpr double kLargestDevexWeight = 1e6;

// Quadratic objectives.

/// A reduced cost is zero below this, where gradients are about one, or below this share of their largest
/// terms. The first is well within what a bound allows.
constexpr double kGradientTolerance = 1e-10, kGradientNoise = 1e-14;
/// A direction has no curvature if that is this small a share of its terms. Its pivot is then about this.
constexpr double kFlatShare = 1e-14, kFlatPivot = 1e-10;
/// A variable with curvature starts near zero, and not on a bound that is further out than this.
constexpr double kFarStart = 1e3;
/// The Newton steps in a row that may fall short of the minimum before the factor is made anew.
constexpr int kMostWholeSteps = 6;
/// Their dense factor takes 200 MB, and minutes to build.
constexpr int kMostSuperbasics = 5000;
/// A tangent is lowered by this share of the objective's terms, for the rounding in its slopes and its
/// constant.
constexpr double kTangentRounding = 1e-15;

// Ranging.

/// A smaller entry of the tableau is taken for rounding noise, and ends no range.
constexpr double kSmallestRangingEntry = 1e-11;

// Safe bounds.

/// A reduced cost that is this small a share of its terms counts as zero on an infinite bound, as in the
/// check.
constexpr double kNegligibleReducedCost = 1e-9;
/// A bound this far out would magnify rounding error past any gap, so there this much smaller share counts as
/// zero.
constexpr double kVastBound = 1e9, kNoiseReducedCost = 1e-12;
/// A smaller dual is set to zero, which any bound allows.
constexpr double kNegligibleDual = 1e-12;

}  // namespace incumbent::tuning
