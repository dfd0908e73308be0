// The tuning values of branch and cut's native code; solvers/branch-and-cut/tuning.ts has those of its
// strategy. Work is counted in matrix entries read, of which a core does a few hundred million a second.
#pragma once

#include <cstddef>
#include <cstdint>

namespace incumbent::tuning {

// Presolve.

/// The work that each of probing, merging cliques, dominance and symmetry may do: this, and so much a
/// nonzero.
constexpr int64_t kPresolveWork = 8'000'000, kPresolveWorkPerNonzero = 60;
/// Rounds of probing and reducing go on while each removes this share, up to this many.
constexpr double kLeastPresolveGain = 0.01;
constexpr int kMostPresolveRounds = 4;
/// Probing keeps this many implications of a literal. A long list mostly repeats a row's clique.
constexpr size_t kMostImplications = 400;
/// Coefficients count as multiples of one step if it is a fraction with at most this denominator.
constexpr int kLargestStepDenominator = 10'000;

// Cuts.

/// A cut must be this far from the point, and no more parallel than this to a better one of its round.
constexpr double kLeastEfficacy = 1e-4, kMostParallelism = 0.7;
/// Its coefficients span at most this ratio, and it has at most so many, plus a share of the columns.
constexpr double kLargestCutRatio = 1e6, kCutDensity = 0.15;
constexpr int kShortCut = 100;
/// Its limit is widened by this share of all that went into it, which is far more than their rounding errors.
constexpr double kCutMargin = 1e-11;
/// Rounding gains little and magnifies errors where the fraction of the limit is nearer than this to a whole
/// number.
constexpr double kLeastMirFraction = 0.01;
/// Mixed-integer rounding tries this many divisors, and a path aggregates this many rows.
constexpr int kMostDivisors = 8, kLongestPath = 6;
/// A cut-set grows to this many nodes, or until it has given this many cuts.
constexpr int kLargestCutSet = 100, kCutsPerCutSet = 3;
/// A round takes this many rows of the tableau, and each separator does at most this much work.
constexpr int kMostTableauRows = 200;
constexpr int64_t kSeparationWork = 4'000'000;
/// A cut leaves the LP when it has been slack for this many rounds, and the pool after this many more.
constexpr int kMostSlackRounds = 2, kMostPoolRounds = 10;

// Nodes.

/// A value this near a whole number counts as whole, as in the check.
constexpr double kWhole = 1e-6;
/// A smaller slack leaves a switch's row as good as met.
constexpr double kLeastSlack = 1e-9;
/// A ray must show at least this violation, in scaled units, so that rounding in the data cannot explain it.
constexpr double kLeastRayViolation = 1e-8;
/// The LP is solved exactly if perturbation has cost its safe bound more than this share of the objective.
constexpr double kMostBoundLoss = 2e-5;
/// A smaller relative gap is raised to this, since a safe bound falls short of an equal optimum by less.
constexpr double kLeastGap = 1e-11;
/// Unbounded integers can be tightened for ever, so a node is split after this many solves, and one a column.
constexpr int kMostNodeSolves = 100;
/// Clauses longer than this, plus a share of the columns, prune too seldom. Short ones go to all threads.
constexpr size_t kLongestClause = 30, kLongestSharedClause = 10;
constexpr double kLongestClauseShare = 0.05;
/// Open nodes keep their bases up to this many bytes, and the search turns depth-first at this many nodes.
constexpr size_t kBasisBytes = size_t{256} << 20, kMostOpenNodes = 2'000'000;
/// A search that branches on an unbounded integer below this depth is given up.
constexpr int64_t kEndlessDepth = 100, kEndlessDepthPerColumn = 20;
/// Where the LP fails, the search branches blindly, to at most this depth beyond what binaries could need.
constexpr int kDeepestBlindSplit = 100;
/// A plunge goes back to a sibling whose bound is within this share of the gap, and at most this often.
constexpr double kPlungeGapShare = 0.5;
constexpr int kMostPlungeNodes = 200;
/// One plunge in this many starts from the best bound, and the others from the best estimate.
constexpr int kBestBoundPeriod = 4;

// Branching (Achterberg, "Constraint integer programming", 2007).

/// A pseudocost is trusted after this many observations. Strong branching ends after so many that are no
/// better.
constexpr int kReliability = 4, kLookahead = 6, kMostStrongCandidates = 60;
/// It may do this much work, and this share of all the rest.
constexpr int64_t kStrongWork = 30'000'000;
constexpr double kStrongShare = 0.3;
/// A trial gets twice a node's usual iterations, within these.
constexpr int64_t kFewestTrialIterations = 15, kMostTrialIterations = 300;
/// The weights of conflicts and of inferences beside the objective's gain, and how fast conflicts fade.
constexpr double kConflictWeight = 1e-2, kInferenceWeight = 1e-4, kConflictDecay = 0.98;

// Heuristics.

/// Dives in the tree get this share of the work, or the second while there is no incumbent.
constexpr double kDiveShare = 0.04, kDiveShareUnsolved = 0.25;
/// A dive gives up after this many dead ends.
constexpr int kMostDiveConflicts = 12;
/// The pump's weight on the objective fades by this factor in each of its rounds.
constexpr double kPumpDecay = 0.8;

// Quadratic objectives.

/// The objective's size is taken for at least this share of its unit, as in the check of the
/// gap.
constexpr double kQuadraticUnit = 1e-3;
/// A diagonal is extracted from dense blocks of up to this order, in as many sweeps as this work allows.
constexpr size_t kLargestExtraction = 1200;
constexpr double kExtractionWork = 2e9;
/// The barrier's weight in the first sweep and the last. If it fell faster, the first variables would take
/// all.
constexpr double kFirstBarrier = 4, kLastBarrier = 0.03;
/// A block of correlations with a smaller pivot is singular.
constexpr double kLeastExtractionPivot = 1e-10;
/// The search for the perspective's levels ends after these rounds or this work, or on so small a gain.
constexpr int kMostPerspectiveRounds = 40;
constexpr int64_t kPerspectiveWork = 1'000'000'000;
constexpr double kLeastPerspectiveGain = 1e-6;

}  // namespace incumbent::tuning
