// The tuning values of PDLP's native code; solvers/pdlp/tuning.ts has those of its strategy. Most decide the
// order of a sum, so a change to one changes the last bits of the iterates. Sizes that the hardware fixes are
// beside the kernels.
#pragma once

#include <cstddef>

namespace incumbent::tuning {

// Scaling

/// Geometric-mean passes, as many as in cuPDLPx. They are applied at half strength: in full they rescue a few
/// problems and slow many, and half still rescues those few.
constexpr int kGeometricPasses = 12;
/// Those passes take a line's smallest entry for at least this share of its largest, so that an entry that is
/// rounding noise does not drag the line along.
constexpr double kLeastEntryRatio = 1e-12;
/// Ruiz passes, as many as in PDLP and cuPDLPx.
constexpr int kRuizPasses = 10;
/// A line whose divisor is no larger, such as an empty one, keeps its multiplier, which could otherwise
/// overflow.
constexpr double kLeastDivisor = 1e-50;
/// The significant bits of a multiplier. Two of them times an entry of 8 bits, such as a small integer, fit
/// the 24 of a float, which halves the bytes of the values.
constexpr int kMultiplierBits = 8;
/// A session keeps its scaling while the norms of the costs and of the limits change by at most this factor.
constexpr double kMostDrift = 4;

// Step size

/// The step of a line whose entries are all tiny is held to this, so that it fits a float.
constexpr double kLongestLineStep = 1e20;
/// How fast the adaptive step's margin below the longest stable step, and its growth, fade with the number of
/// attempts. Both exponents are those of Applegate et al.
constexpr double kStepReductionExponent = 0.3, kStepGrowthExponent = 0.6;
/// Only iterates that have overflowed are rejected this often in a row, and the loop must end for them too.
constexpr int kMostRejections = 60;

// Quadratic objectives

/// A variable whose correlations with the others sum to less is stepped as if it had none.
constexpr double kLeastCoupling = 1e-10;
/// The step of a variable that is in no row, which only its curvature need limit.
constexpr double kStepOutsideRows = 1e8;
/// The power iterations for the largest eigenvalue of Q. One that is this far above their estimate would have
/// shown among a million others.
constexpr int kMajorantIterations = 40;
constexpr double kMajorantMargin = 1.2;

// CPU

/// With fewer matrix entries than this, a thread loses more at the barriers than it gains.
constexpr size_t kEntriesPerThread = 8000;
/// The size of one task: a chunk of rows, a range of a vector, and the cut rows whose pieces are added up.
/// Smaller tasks cost more to hand out, and larger ones share out less evenly.
constexpr int kChunkRows = 512, kChunkEntries = 4096, kTaskElements = 4096, kTaskCutRows = 64;
/// A row this long fills all vector lanes by itself. A shorter one would spend too much on padding and on
/// adding up its lanes, so it shares them with rows of like length.
constexpr int kFullLaneRow = 32;
/// Base-2 logarithms of a panel's columns. Its part of the vector is 128 to 512 KiB, which leaves room in a
/// core's own cache for the matrix to pass through. A vector no longer than the widest panel needs no
/// blocking.
constexpr int kNarrowestPanelBits = 14, kWidestPanelBits = 16;
/// A piece of a row costs about as much as a few entries: the mean length to aim at, and the least that pays.
constexpr int kGoodPiece = 16, kShortestPiece = 8;

// GPU

/// Steps in one graph, enough to hide the cost of launching it. Two graphs and two major steps make the
/// shortest period between evaluations. From `kHugeEntries` on, a launch costs nothing beside a step and a
/// long graph delays a stop.
constexpr int kStepsPerGraph = 31, kStepsPerHugeGraph = 2;
constexpr size_t kHugeEntries = 50'000'000;
/// The blocks of a pass over a vector, and of a sweep of strips that has totals. They decide the order of a
/// total, so they must not depend on the card. These fill an H100.
constexpr int kMostRangeBlocks = 2048, kTotallingStripBlocks = 264;
/// The entries of a tile, and of a segment of a longer row. Larger tiles take more registers and shared
/// memory, so fewer blocks are resident; smaller ones keep fewer loads in flight.
constexpr int kTileEntries = 1024, kSegmentEntries = 2048;
/// Rows are stacked from this mean length. Shorter ones already share the cache with many neighbours in a
/// tile.
constexpr int kLeastStackedMean = 16;
/// One thread walks a stacked row, and must be done before the rest of its block and of the sweep. So a row
/// has at most this many entries, this multiple of the mean, and one entry for so many of the matrix.
constexpr int kLongestStackedRow = 256, kLongestOverMean = 2, kEntriesPerStackedEntry = 65'536;
/// A smaller matrix stays in tiles: it is swept in about the time that it takes to fill the panels.
constexpr int kLeastStripEntries = 700'000;
/// The least share of strips that is not padding, which is loaded like any entry.
constexpr double kLeastStripFill = 0.8;
/// The least mean length of the pieces that panels cut rows into. Each costs a sum that is written and
/// gathered.
constexpr int kLeastMeanPiece = 8;
/// Narrow panels are copied to shared memory. That pays if a column has this many entries, and if rows range
/// so far that they have this many times the pieces that wide panels would give them.
constexpr double kLeastPanelReuse = 4, kLeastPieceRatio = 1.5;

}  // namespace incumbent::tuning
