// The tuning values of the interior-point method's steps; solvers/interior-point/tuning.ts has those of its
// strategy. They apply to the scaled problem.
#pragma once

namespace incumbent::tuning {

/// Ruiz passes. They end sooner once no line's factor changes.
constexpr int kInteriorScalingPasses = 10;

// The start.

/// A variable without bounds is drawn towards zero with this weight, and any other line with one.
constexpr double kFreeWeight = 1e-4;
/// Slacks and multipliers are shifted by at least this.
constexpr double kLeastShift = 0.1;
/// A far limit's multiplier is cut until its product with its slack is at most this multiple of the usual
/// one.
constexpr double kMostProductRatio = 100;

// The step.

/// The share of the way to the boundary.
constexpr double kStepShare = 0.99;
/// The corrector aims at no smaller a share of the mean product.
constexpr double kLeastCentring = 1e-6;
/// A step is short if it is less than this. The predictor's second-order term is then scaled down with it.
constexpr double kShortStep = 0.1;
/// After moving inside, it takes this many steps before it does so again.
constexpr int kStepsBetweenMoves = 4;
/// Centrality correctors are tried while a step is shorter than this: one, and more up to the most for each
/// time that a factorization costs this many solves.
constexpr double kLongStep = 0.8, kSolvesPerCorrector = 5;
constexpr int kMostCorrectors = 3;

// The Newton system.

/// A solve may leave this share of the residuals. The predictor only sets a target, and may leave more.
constexpr double kSolveTolerance = 1e-3, kPredictorLooseness = 100;
/// The most solves with the factors for one system. They end once two in a row leave this share of the
/// residual.
constexpr int kMostSolves = 8;
constexpr double kSlowSolve = 0.7;
/// The regularization of each block, at first and at its extremes. More is stabler, and less is nearer the
/// truth.
constexpr double kFirstRegularization = 1e-8, kLeastRegularization = 1e-18, kMostRegularization = 1e-7;
/// It aims to use this share of a solve's tolerance, and moves by at most these factors a step.
constexpr double kRegularizationShare = 0.3, kRegularizationRise = 10, kRegularizationFall = 100;
/// The product of the two decides whether pivots keep their signs. It is at least this; a failure raises that
/// limit, which then falls by this factor a step.
constexpr double kLeastRegularizationProduct = 1e-22, kFailureDecay = 3;
constexpr int kMostRefactorizations = 8;

/// A polished point with a smaller error needs no more guesses, and is preferred to a slightly better
/// iterate.
constexpr double kPolishedError = 1e-11;

}  // namespace incumbent::tuning
