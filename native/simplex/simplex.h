// Bounded dual and primal simplex on one basis (Koberstein, "The dual simplex method", 2005).
//
// There is no first phase: costs are shifted until the basis is dual feasible, dual simplex makes it primal
// feasible, and primal simplex takes the shifts back. Calls are in the problem's units, for the minimization
// without its constant. A variable is a column or, numbered after those, the negated activity of a row.
// With a quadratic objective it is an active-set method on the same basis: see active_set.cpp.
#pragma once

#include <limits>
#include <memory>
#include <random>
#include <utility>

#include "simplex/lu.h"
#include "simplex/reduced_hessian.h"
#include "simplex/scaled_lp.h"

namespace incumbent::simplex {

enum class Place : uint8_t { kLower, kBasic, kUpper };
using Basis = std::vector<Place>;

/// No status is a proof: see `Simplex::prove`.
enum class Status { kOptimal, kInfeasible, kUnbounded, kCutOff, kLimit, kFailed };

struct Request {
  /// Otherwise the costs stay perturbed, which suits a search tree: its bounds come from `prove`.
  bool isExact = true;
  bool isLinear = false;     ///< Leaves out the quadratic part of the objective.
  double cutoff = HUGE_VAL;  ///< Dual simplex stops when the objective passes this.
  int64_t iterations = std::numeric_limits<int64_t>::max(), work = std::numeric_limits<int64_t>::max();
};

/// Every feasible point has an objective of at least `bound`, plus each reduced cost times the distance of
/// its column from the bound that it pushes towards. For a ray all costs are zero, so a positive bound is
/// absurd.
struct Proof {
  double bound = -HUGE_VAL;
  std::vector<double> reducedCosts;
};

/// The least and the most by which something may change.
struct Range {
  double least = -HUGE_VAL, most = HUGE_VAL;
};

class Simplex {
 public:
  /// All that a solve changes, so that a copy can take it back.
  struct State {
    Lu lu;
    std::vector<int> basic, rowOf;                       // rowOf is -1 for a variable that is not basic.
    std::vector<double> x, lower, upper, cost, reduced;  // By variable. x is stale while it is basic.
    std::vector<int8_t> move;                            // The way that it can go from its bound, or kFree.
    std::vector<double> basicValue, basicLower, basicUpper, weight;  // By row.
    double objective = 0;
    int64_t workLost = 0, factorWork = 0;
    bool isFactored = false, isPerturbed = false, areDualsValid = false;
    ReducedHessian superbasics;
    /// A quadratic objective's tangent at a recent point, and the sum of the sizes of each slope's terms.
    std::vector<double> gradient, gradientSize;
    double tangentConstant = 0;
  };

  Simplex(std::shared_ptr<const ScaledLp> lp, const StopFlag& stop, uint32_t seed = 0);

  const ScaledLp& lp() const { return *lp_; }
  void setBounds(int column, double lower, double upper);
  /// Empty for the problem's own. The next solve must be exact.
  void setCosts(std::span<const double> costs);
  Basis basis() const;
  /// It is mended if it has the wrong number of basic variables, or dependent ones.
  void setBasis(const Basis& basis);
  /// For a quadratic objective, whose point no basis fixes. It follows `setBasis`.
  void setPoint(std::span<const double> x);
  /// Drops the factors, which may have decayed, and keeps the point.
  void reset();
  const State& state() const { return s_; }
  void restore(const State& state);
  /// Steepest-edge weights by variable, to carry to an LP with other rows. Zero is unknown.
  std::vector<double> weights() const;
  void setWeights(std::span<const double> weights);

  Status solve(const Request& request);
  /// From the duals, or after `kInfeasible` from the ray. It allows for its own rounding errors, and does not
  /// rest on anything that the solve computed being right.
  void prove(Proof& proof, bool isRay);

  double objective() const { return s_.objective * lp_->costUnit; }
  double value(int variable) const { return scaledValue(variable) * lp_->unit[variable]; }
  /// Of the objective along a column, at the last point.
  double slope(int column) const {
    return (lp_->isQuadratic() ? s_.gradient : lp_->cost)[column] * lp_->costUnit / lp_->unit[column];
  }
  double lower(int variable) const { return s_.lower[variable] * lp_->unit[variable]; }
  double upper(int variable) const { return s_.upper[variable] * lp_->unit[variable]; }
  bool isBasic(int variable) const { return s_.rowOf[variable] >= 0; }
  double dual(int row) const;
  /// After `kInfeasible`, a multiplier of the ray.
  double rayEntry(int row) const { return raySign_ * inverseRow_[row] / lp_->unit[columns_ + row]; }
  /// The multipliers of the rows that give a basic variable's row of the tableau. Valid until the next call.
  const SparseVector& tableauMultipliers(int variable);
  /// After an exact `kOptimal`: the changes of a column's cost that keep the point optimal, and those of the
  /// activity of a row that is not basic that keep the basis feasible.
  Range costRange(int column);
  Range activityRange(int row);

  double primalTolerance = 1e-7, dualTolerance = 1e-8;
  int64_t iterations = 0;
  /// About one for each entry that has been read.
  int64_t work() const { return scratch_.work + markowitz_.work; }

 private:
  static constexpr int8_t kFree = 2;
  struct Breakpoint {
    int variable;
    double alpha, slack;  // Both are positive, but for the tolerance.
  };
  struct Limits {
    int64_t iterations, work;
  };

  enum class NewtonStep { kWhole, kStopped, kDegenerate, kEndless, kFailed };

  double scaledValue(int variable) const {
    const int row = s_.rowOf[variable];
    return row < 0 ? s_.x[variable] : s_.basicValue[row];
  }

  // simplex.cpp
  bool isSpent() const;
  void placeOnBound(int variable, bool prefersUpper);
  void noteMove(int variable, double from);
  void moveNonbasic(int variable, bool prefersUpper);
  void addColumn(SparseVector& to, int variable, double multiple) const;
  void applyMoves();
  void factorize();
  bool isUpdateDue() const;
  void computePrimal();
  void computeDuals();
  void rebuild();
  double infeasibility(int variable) const;
  void computeRow();
  void computeColumn(int variable);
  bool isPivotStable(int row, int entering) const;
  void exchange(int row, int entering, double step, bool leavesAtUpper);
  void restoreCosts();
  Status cleanUp();

  // dual.cpp
  Status solveDual(double cutoff);
  void perturbCosts(bool all);
  void makeDualFeasible();
  void shiftCost(int variable, double reduced);
  void noteRow(int row);
  void listInfeasibleRows();
  int chooseLeavingRow();
  int chooseByDualRatio(double sign, double slope);
  void updateWeights(int row);

  // proof.cpp
  double nearestToZero(int variable) const;
  bool hasVastBound(int variable) const;

  // primal.cpp
  Status solvePrimal();
  Status iteratePrimal();
  int chooseEnteringColumn() const;
  int chooseByPrimalRatio(double direction, double range) const;
  void perturbBounds();
  void updateDevex(int row, int entering);

  // superbasics.cpp
  void placeAt(int variable, double value);
  void dropSuperbasic(int variable);
  void computeGradient();
  double curvatureOf(std::span<const int> moving, std::span<const double> steps,
                     const SparseVector& basicFall);
  bool addSuperbasic(int variable);
  void pivotSuperbasics(int entering);
  void moveToVertex();

  // active_set.cpp
  Status solveQuadratic(bool isExact);
  Status regainFeasibility();
  Status descend(std::vector<double> (&unperturbed)[2]);
  bool priceSuperbasics(double least);
  NewtonStep takeNewtonStep();
  bool leaveBasis(int row, bool leavesAtUpper);

  const std::shared_ptr<const ScaledLp> lp_;
  const StopFlag& stop_;
  const int rows_, columns_, variables_;
  State s_;
  std::vector<double> trueCost_, devex_, curving_;
  Markowitz markowitz_;
  LuScratch scratch_;
  /// A row of B⁻¹, its product with all columns, B⁻¹ of the entering column, and B⁻¹ of that row.
  SparseVector inverseRow_, pivotRow_, pivotColumn_, edge_;
  SparseVector moves_;  // What nonbasic variables have added to Ax + s since the basic ones last followed.
  Lu::Density rowDensity_, columnDensity_, edgeDensity_, moveDensity_;
  std::vector<int> infeasibleRows_, flips_;
  std::vector<int> isListed_;
  int listed_ = 0;
  std::vector<Breakpoint> breakpoints_;
  std::vector<double> sizes_;
  std::minstd_rand random_;
  Limits limits_{};
  double raySign_ = 0;
};

}  // namespace incumbent::simplex
