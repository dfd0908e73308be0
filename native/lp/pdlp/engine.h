// What the TypeScript loop of PDLP sees of a back end. Everything is about the minimization, without its
// constant; "scaled" marks what is in scaled units.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lp/pass.h"
#include "lp/scaling.h"
#include "runtime/resources.h"
#include "runtime/stages.h"
#include "runtime/stop_flag.h"

namespace incumbent::pdlp {

enum class StepRule { kHalpern, kAdaptive };

struct Settings {
  StepRule rule = StepRule::kHalpern;
  BackendOptions backend;
  double costFloor = 1;  ///< Of the costs by which an answer will be checked.
};

struct Footprint {
  size_t peakBytes;  ///< The most memory that the back end has had at once.
  size_t stepBytes;  ///< What a Halpern step has to move: each array that it reads or writes, once a pass.
};

struct PointStats {
  double primalResidual, dualResidual, primalObjective, dualObjective;
  double scaledPrimalResidual, scaledDualResidual, scaledGap;
  double primalDistance, dualDistance;  ///< From the last restart's point, scaled.
  double productNorm;                   ///< That of Qx.
};

/// One step's change, scaled: ‖Δx‖² and ‖Δy‖², each term over its line's step size, and ΔyᵀAΔx.
struct Move {
  double primal, dual, interaction;
  double curvature = 0;  ///< What a quadratic objective adds to the square of its length.
};

struct Restart {
  int point;  ///< Which of the last report's points to go on from.
  double stepSize, primalWeight;
  double longestStep;          ///< Adaptive only.
  double curvatureWeight = 1;  ///< Halpern only: the σ of quadratic_passes.h.
};

struct StepRequest {
  std::optional<Restart> restart;  ///< Applied before the first step. The first request must have one.
  int iterations = 1;
  bool evaluate = false;         ///< Whether to measure the points after the last step.
  std::optional<int> threads{};  ///< From now on, use no more than these.
};

struct StepReport {
  /// If evaluated: the current point and, for the adaptive rule, the average since the restart.
  std::vector<PointStats> points;
  std::optional<Move> firstMove, lastMove;  ///< Halpern: just after a restart, and if evaluated.
  std::optional<double> stepSize;           ///< Adaptive, if evaluated.
  GraphStats graphs;
};

/// The least tolerance at which every row, and every column's reduced cost, would pass the check.
struct Violations {
  double row, column;
  double unboundedColumn;    ///< As `column`, if any finite bound may carry a reduced cost.
  double dualInfeasibility;  ///< The same, if a variable's own square may carry one too.
  double bound;              ///< The dual objective then.
};

/// weight += gain · (floor + scale · |the epoch's move| − weight).
struct WeightUpdate {
  double gain, floor, scale;
};

struct Rebalancing {
  WeightUpdate columns, rows;
  double reach;  ///< How far a dual may yet move, as a multiple of its row's weight.
};

struct Balance {
  double primalDistance, dualDistance;  ///< Of the epoch, as the new steps measure it.
  double neededColumns;                 ///< Those that do not rest.
  double leftOutResidual;               ///< The share of the dual residual that lies outside the working set.
  /// The curvature along the epoch's move, as a share of the most that the steps allow for. Zero if unknown.
  double curvatureShare = 0;
};

enum class Side { kPrimal, kDual };

/// For each ray, its violation over its gain, scaled; infinite if it gains nothing.
struct RayQuality {
  double primal, dual;
};

enum class RaySource { kLastStep, kSinceRestart, kIterate };

class Engine {
 public:
  virtual ~Engine() = default;

  virtual const Scaling& scaling() const = 0;
  /// Batches of a multiple of this many iterations run fastest.
  virtual int stepsPerGraph() const = 0;
  virtual Footprint footprint() const = 0;

  /// Makes a scaled point the current one. An empty one is zero, moved into the bounds.
  virtual PointStats start(std::vector<double> x, std::vector<double> y) = 0;
  virtual StepReport step(const StepRequest& request, const StopFlag& stop) = 0;
  virtual Violations violations(int point) = 0;
  virtual void readPoint(int point, std::span<double> x, std::span<double> y) = 0;
  /// Forms a primal and a dual ray, which `readRays` can fetch if it is the next call.
  virtual RayQuality screenRays(RaySource source) = 0;
  virtual void readRays(std::span<double> primal, std::span<double> dual) = 0;
};

/// What the Halpern rule adds. After a call that changes the engine, the next step must have a restart.
class FixedStepEngine : public Engine {
 public:
  /// Turns to a problem with the same matrix, and keeps the scaling, the memory, the weights and the graphs.
  /// Returns false, and is then of no more use, if the scaling does not suit its costs or limits.
  virtual bool reload(const LinearProblem& problem, const Resources& resources, const Settings& settings) = 0;
  /// Updates the weights from the epoch's move, derives the step sizes anew, and finds the resting columns.
  virtual Balance rebalance(const Rebalancing& request) = 0;
  /// Leaves the resting columns out of the steps. Returns how many nonzeros those still sweep.
  virtual size_t narrow(const StopFlag& stop) = 0;
  /// Puts all columns back.
  virtual void widen() = 0;
  /// Saves the current point and the weights. Point 1 becomes a copy of that point.
  virtual void save() = 0;
  /// Copies one side of the current point, if any, into point 1, and then returns to what was saved.
  /// The working set must be the one that it was saved with.
  virtual PointStats restore(std::optional<Side> kept) = 0;
};

/// Each scales the problem on its back end. The problem's matrix must outlive the engine.
std::unique_ptr<Engine> makeCpuEngine(const LinearProblem& problem, const Resources& resources,
                                      const Settings& settings, const StopFlag& stop);
/// Defined only in a build with CUDA.
std::unique_ptr<Engine> makeCudaEngine(const LinearProblem& problem, const Resources& resources,
                                       const Settings& settings, const StopFlag& stop);

}  // namespace incumbent::pdlp
