// A convex QP by the reduced-gradient method (Murtagh and Saunders, 1978). Dual simplex finds a feasible
// point near the last one. Newton steps then move the superbasic variables, and one more is priced in at each
// minimum.
#include "simplex/simplex.h"

namespace incumbent::simplex {

/// Its costs are the last gradient, shifted so that no variable with curvature has to jump to another bound.
Status Simplex::regainFeasibility() {
  applyMoves();
  if (listInfeasibleRows(), chooseLeavingRow() < 0) return Status::kOptimal;
  s_.cost = s_.gradient;
  computeDuals();
  std::uniform_real_distribution<double> share(1, 2);
  for (int j = 0; j < variables_; ++j) {
    if (s_.move[j] == 0) continue;
    const bool staysPut = j >= columns_ || lp_->curvature[j] > 0 || hasVastBound(j);
    const double slack = s_.move[j] * s_.reduced[j];
    if (s_.move[j] == kFree) {
      shiftCost(j, 0);
    } else if (staysPut || slack > -dualTolerance) {
      shiftCost(j, s_.move[j] * (std::max(0.0, slack) + tuning::kCostPerturbation * share(random_)));
    }
  }
  makeDualFeasible();
  return solveDual(HUGE_VAL);
}

/// Adds the variable that gains most. Any that rest between their bounds come first, and together, since no
/// bound can stop them. Returns false if none gains more than `least`.
bool Simplex::priceSuperbasics(double least) {
  std::vector<int> resting;
  std::vector<bool> isSuperbasic(variables_);
  for (const int j : s_.superbasics.variables()) isSuperbasic[j] = true;
  int best = -1;
  double bestMerit = 0;
  for (int j = 0; j < variables_; ++j) {
    const double gain = infeasibility(j);
    if (gain <= least || isSuperbasic[j]) continue;
    if (s_.move[j] == kFree) resting.push_back(j);
    if (gain * gain > bestMerit * devex_[j]) bestMerit = gain * gain / devex_[j], best = j;
  }
  scratch_.work += variables_;
  if (best < 0) return false;
  for (const int j : resting.empty() ? std::vector{best} : resting) {
    stop_.throwIfRequested();
    computeColumn(j);
    if (!addSuperbasic(j) || s_.superbasics.size() > tuning::kMostSuperbasics) break;
  }
  return true;
}

/// Swaps a basic variable that has reached a bound for the superbasic one that makes the best pivot.
bool Simplex::leaveBasis(int row, bool leavesAtUpper) {
  inverseRow_.clear();
  inverseRow_.add(row, 1);
  s_.lu.solveTransposed(inverseRow_, rowDensity_, scratch_, true);
  computeRow();
  const int entering =
      std::ranges::max(s_.superbasics.variables(), {}, [&](int j) { return std::abs(pivotRow_[j]); });
  computeColumn(entering);
  if (!isPivotStable(row, entering)) return false;
  updateDevex(row, entering);
  s_.weight[row] = 1;
  const double bound = (leavesAtUpper ? s_.basicUpper : s_.basicLower)[row];
  exchange(row, entering, (s_.basicValue[row] - bound) / pivotColumn_[row], leavesAtUpper);
  return true;
}

Simplex::NewtonStep Simplex::takeNewtonStep() {
  const std::span<const int> moving = s_.superbasics.variables();
  std::vector<double> steps;
  for (const int j : moving) steps.push_back(-s_.reduced[j]);
  s_.superbasics.solve(steps);
  scratch_.work += steps.size() * (steps.size() / 2 + 10);
  double longest = 0, slope = 0;
  for (const double step : steps) longest = std::max(longest, std::abs(step));
  pivotColumn_.clear();
  for (size_t at = 0; at < steps.size(); ++at) {
    steps[at] /= longest, slope += steps[at] * s_.reduced[moving[at]];
    if (std::abs(steps[at]) > tuning::kNoise) addColumn(pivotColumn_, moving[at], steps[at]);
  }
  if (!(slope < 0)) return NewtonStep::kFailed;
  s_.lu.solve(pivotColumn_, columnDensity_, scratch_);
  const double curvature = curvatureOf(moving, steps, pivotColumn_);

  double length = curvature > 0 ? -slope / curvature : HUGE_VAL;
  int stopped = -1;
  for (int at = 0; at < std::ssize(steps); ++at) {
    const int j = moving[at];
    const double room = steps[at] > 0 ? s_.upper[j] - s_.x[j] : s_.x[j] - s_.lower[j];
    if (std::abs(steps[at]) > tuning::kSmallestFreshPivot && room < length * std::abs(steps[at]))
      length = std::max(0.0, room) / std::abs(steps[at]), stopped = at;
  }
  const int row = chooseByPrimalRatio(1, length);
  const bool leavesAtUpper = row >= 0 && pivotColumn_[row] < 0;
  if (row >= 0)
    length = std::max(
        0.0, (s_.basicValue[row] - (leavesAtUpper ? s_.basicUpper : s_.basicLower)[row]) / pivotColumn_[row]);
  if (length == HUGE_VAL) return NewtonStep::kEndless;

  for (size_t at = 0; at < steps.size(); ++at) s_.x[moving[at]] += length * steps[at];
  for (const int i : pivotColumn_.nonzeros()) s_.basicValue[i] -= length * pivotColumn_[i];
  for (int j = 0; j < columns_; ++j) s_.cost[j] += length * curving_[j];
  if (row >= 0 && !leaveBasis(row, leavesAtUpper)) return NewtonStep::kFailed;
  if (row < 0 && stopped >= 0) placeOnBound(moving[stopped], steps[stopped] > 0);
  iterations += row < 0;
  // An exchange has updated the reduced costs, which a step of no length leaves as they are.
  if (length > 0) computeDuals();
  if (row < 0 && stopped < 0) return NewtonStep::kWhole;
  return length > primalTolerance ? NewtonStep::kStopped : NewtonStep::kDegenerate;
}

/// The bounds may be perturbed when it returns. If so, `unperturbed` has them.
Status Simplex::descend(std::vector<double> (&unperturbed)[2]) {
  double tolerance = 0, leniency = 1;
  const auto refresh = [&] {
    computeGradient();
    s_.cost = s_.gradient;
    computeDuals();
    const double size = columns_ > 0 ? std::ranges::max(s_.gradientSize) : 0;
    tolerance = leniency * std::max(tuning::kGradientTolerance * std::min(1.0, size + 1e-6),
                                    tuning::kGradientNoise * size);
  };
  refresh();
  for (int degenerate = 0, wholeSteps = 0, failures = 0, steps = 0;; ++steps) {
    if (!isUpdateDue()) factorize(), computePrimal(), refresh();
    double steepest = 0;
    for (const int j : s_.superbasics.variables()) steepest = std::max(steepest, std::abs(s_.reduced[j]));
    if (steepest <= tolerance || (wholeSteps > 0 && steepest <= 1e3 * tolerance)) {
      if (priceSuperbasics(std::max(tolerance, 1e3 * steepest))) {
        wholeSteps = 0;
      } else if (steepest <= tolerance && !priceSuperbasics(tolerance)) {
        if (steps == 0) return Status::kOptimal;
        computePrimal(), refresh();
        steps = -1;
        continue;
      }
    }
    if (s_.superbasics.size() > tuning::kMostSuperbasics) return Status::kFailed;
    if (isSpent()) return Status::kLimit;

    const NewtonStep step = takeNewtonStep();
    if (step == NewtonStep::kEndless && s_.lu.updates() == 0) return Status::kUnbounded;
    wholeSteps = step == NewtonStep::kWhole ? wholeSteps + 1 : 0;
    // One whole step reaches the minimum, unless the factors have decayed or the tolerance is below the
    // noise.
    if (step == NewtonStep::kEndless || step == NewtonStep::kFailed || wholeSteps > tuning::kMostWholeSteps) {
      if (++failures > tuning::kMostCleanUps) return Status::kFailed;
      if (failures > 1) leniency *= 4;
      s_.superbasics.clear();
      factorize(), computePrimal(), refresh();
      wholeSteps = 0;
    }
    degenerate = step == NewtonStep::kDegenerate ? degenerate + 1 : 0;
    if (degenerate > tuning::kStallPivots + rows_ / 4) {
      if (unperturbed[0].empty()) unperturbed[0] = s_.lower, unperturbed[1] = s_.upper;
      perturbBounds();
      degenerate = 0;
    }
  }
}

Status Simplex::solveQuadratic(bool isExact) {
  if (!s_.isFactored) rebuild();
  if (devex_.empty() || iterations % 8 == 0) devex_.assign(variables_, 1);
  for (int round = 0; round < tuning::kMostCleanUps; ++round) {
    const int64_t before = iterations;
    Status status = regainFeasibility();
    // Basic values that have passed through a poor basis may be wrong, so an exact verdict needs fresh ones.
    while (isExact && status == Status::kInfeasible && s_.lu.updates() > 0)
      rebuild(), status = regainFeasibility();
    if (status == Status::kLimit) computeGradient();
    if (status != Status::kOptimal) return status;
    std::vector<double> unperturbed[2];
    status = descend(unperturbed);
    if (!unperturbed[0].empty()) {
      s_.lower.swap(unperturbed[0]), s_.upper.swap(unperturbed[1]);
      for (int j = 0; j < variables_; ++j) {
        if (!isBasic(j)) placeAt(j, s_.x[j]);
      }
      factorize(), computePrimal();
    } else if (status == Status::kOptimal &&
               (iterations == before || (listInfeasibleRows(), chooseLeavingRow() < 0))) {
      return status;
    }
    if (status != Status::kOptimal) return computeGradient(), status;
  }
  return Status::kFailed;
}

}  // namespace incumbent::simplex
