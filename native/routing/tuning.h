// The tuning values that only native code reads. The others are in solvers/routing/tuning.ts. Those without a
// source were set by trial, and say what goes wrong if they change.
#pragma once

#include <cstddef>

namespace incumbent::routing {

// Set-up

/// The neighbours kept for each stop, which limit how far a ruin spreads. A large problem keeps fewer, to
/// save memory and set-up time.
constexpr int kNeighbours = 64, kNeighboursIfLarge = 40, kLargeStops = 5000;
/// Time windows reorder the nearest stops, so this many times as many are ranked as are kept. Waiting counts
/// for this share of lateness, as in PyVRP.
constexpr int kTimedNeighbourFactor = 3;
constexpr double kWaitWeight = 0.2;
/// Up to this many locations, reading a matrix is faster than measuring each distance again.
constexpr int kMostTabulated = 1500, kMostTabulatedOnSphere = 3000;
/// The types whose depots count for a task's distance from a depot. Each costs a pass over the tasks.
constexpr int kMostDepots = 16;
/// The arcs from each stop that go into the typical cost of an arc. More would count arcs that no plan uses.
constexpr int kNearArcs = 8;
/// An arc that costs this many times the usual one is a penalty. Less would take far clusters for penalties.
constexpr double kPenaltyFactor = 100;
/// Savings are computed between all pairs of route ends up to this many ends, since that work is quadratic.
constexpr size_t kMostPairedEnds = 1500;
/// A batch has this many empty routes of a type, and one more for so many in use. Each takes memory and time.
constexpr int kSpareRoutes = 4, kUsedPerSpareRoute = 16;

// Ruin. A value named `OneIn` is the inverse of a chance.

/// Outside a repair, how often a trial takes up unserved tasks. Most such trials fail, and are slow.
constexpr int kUnservedOneIn = 16;
/// The most required and optional absent tasks that a trial takes up. Each costs a search for its place.
constexpr int kMostUnserved = 12, kMostOptional = 6;
/// Where vehicles have a cost, how often a route of up to this size is emptied. A longer one seldom fits in.
constexpr int kDissolveOneIn = 32, kLongestDissolved = 30;
/// The mean number of stops spared inside a split string. It is high, so that the ends of a route are
/// removed.
constexpr int kMeanSpared = 10;
/// A cross starts its search for a second route among this many neighbours. Further ones make long arcs.
constexpr int kCrossNeighbours = 8;
/// The strings that may be cut from a crossed route to make it feasible. With more, little of it is left.
constexpr int kMostCrossCuts = 3;
/// How often a change of vehicle passes over the empty routes. Otherwise no two in use would ever swap.
constexpr int kUsedRouteOneIn = 4;

// Recreate

/// Running totals of the odds of each order of insertion. The first four are 4:4:2:1, from Christiaens and
/// Vanden Berghe (2020). The rest apply only with time windows.
constexpr int kByChance = 4, kByLoad = 8, kFarFirst = 10, kNearFirst = 11;
constexpr int kNarrowFirst = 13, kEarlyFirst = 15, kLateFirst = 17;
/// How often a trial discounts fixed costs, prizes and forbidden arcs, for gains whose first step is a loss.
/// Such a trial cannot be cut short, so it is slower.
constexpr int kExploreOneIn = 8;
/// How often a task is tried at the ends of all routes, which neighbours do not lead to. That is a full pass.
constexpr int kEndsOneIn = 8;
/// With more routes than this, going through them all costs more than it finds.
constexpr int kMostScannedRoutes = 256;
/// Up to this many stops, a repair can afford to try an absent task in every position of the plan.
constexpr int kMostScannedStops = 2000;
/// The unserved tasks whose absence a CPU trial counts, so that the counting stays cheaper than the trial.
constexpr int kMostCounted = 64;

// A trial's memory. A trial that needs more is given up, and larger values leave room for fewer warps.

/// The routes that it may change, and the tasks that it may place. solvers/routing/model.ts repeats the last.
constexpr int kMostCopies = 20, kMostPending = 64;
/// The stops that a copy of a route can gain before it has to move.
constexpr int kCopyMargin = 8;
/// On the CPU there is room for every copy to be this long, and for this many copies of the longest route.
constexpr int kUsualCopy = 200, kLongestCopies = 8;
/// On a GPU there is room for this many visits, or for this many copies of the longest route.
/// The full variant has wider sums, and with as many would keep too few warps in shared memory.
constexpr int kLeastScratch = 288, kLeastScratchIfFull = 200, kLongestGpuCopies = 4;

// Following a route. A lane's own memory on a GPU is set aside for every thread that the card can hold.

/// The breaks whose legs a schedule records. core/routing/soft-timing.ts refuses more where they are needed.
constexpr int kMostPlacedBreaks = 8;
/// The schedules that are kept at once, and the stops with lags that a route may have.
#ifdef __CUDA_ARCH__
constexpr int kMostSchedules = 10, kMostLaggedStops = 48;
#else
constexpr int kMostSchedules = 128, kMostLaggedStops = 512;
#endif
/// The passes that may go by, beyond one for each stop with a lag, before times count as never settling.
constexpr int kExtraPasses = 8;
/// The same over all linked routes, beyond those that the plan took before a change. A circle of lags takes
/// them all, unless a window ends it.
constexpr int kExtraLinkedPasses = 20;
/// The vehicles, of those that are free soonest, in which list scheduling tries a task. Each try times all
/// routes.
constexpr int kMostScheduleTries = 16;
/// The breaks of a vehicle that the sums count. With more, its routes are followed.
constexpr int kMostSummedBreaks = 3;
/// The places that a lane lists to be followed, when it is alone and in a warp. With fewer, the best is often
/// missed.
constexpr int kListedAlone = 10, kListedInWarp = 1;
/// The shortlists that are gone through while none has a feasible place: in a trial, and for the first plan.
constexpr int kShortlistsInTrial = 2, kShortlistsInConstruction = 50;
/// How often a trial holds each insertion to the lags between routes. The others are held to them only at the
/// end, which is far quicker and seldom fails.
constexpr int kHeedLinksOneIn = 16;
/// How often a cut tries to do without the reload nearest to it. That takes up to two more refreshes.
constexpr int kMergeTripsOneIn = 3;
/// The most sequences that are gone through for a proof, which take about 30 ms.
constexpr double kMostEnumerated = 200'000;
/// No route that they hold has more stops and reloads, unless they are locked.
constexpr int kMostEnumeratedStops = 12;

// Rounds on a GPU

/// A block's warps, and the blocks that a multiprocessor is to hold. More blocks leave a trial fewer
/// registers, and the rich variant needs the most.
constexpr int kWarpsPerBlock = 4, kResidentBlocks = 6, kResidentBlocksIfRich = 4;
/// With fewer blocks than this on a multiprocessor, shared memory no longer makes up for the idle warps.
constexpr int kFewestResident = 2;
/// The most global memory for trials. Past it, fewer run at once.
constexpr size_t kMostScratchBytes = size_t(1) << 29;
/// The rounds in one graph. More save launches, but the best plan is recorded only between graphs.
constexpr int kRoundsPerGraph = 4;
/// The auctions in a round. A proposal that lost only to other losers may win a later one, but each takes two
/// kernels. A bid has room for no more than three.
constexpr int kAuctions = 3;
/// The steps of a bid in one temperature of gain. More scope the bid's twelve bits sooner.
constexpr int kBidResolution = 64;
/// A route has room for a quarter more stops than the longest, and this many. Memory is allocated anew, and
/// the graphs captured again, when less than the least is left.
constexpr int kRouteHeadroom = 12, kLeastHeadroom = 4;

// Path search and dynamic programming

/// The near nodes that an exchange of edges may join a node to. A descent takes the square of this.
constexpr int kNearNodes = 8;
/// The longest stretch that a kick moves. A short one keeps the descent after it local.
constexpr int kLongestBridge = 30;
/// The joins of two sets, and the lists cleared, that count as one step. They make steps about equally long.
constexpr int kJoinsPerStep = 3, kListsPerStep = 16;

}  // namespace incumbent::routing
