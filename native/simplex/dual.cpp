// Dual simplex, with steepest-edge pricing (Forrest and Goldfarb, 1992) and a bound-flipping ratio test.
#include "simplex/simplex.h"

namespace incumbent::simplex {

/// A column that lacks a bound or has a vast one is left alone unless `all`, since a changed cost would spoil
/// `prove`.
void Simplex::perturbCosts(bool all) {
  std::uniform_real_distribution<double> share(1, 2);
  for (int j = 0; j < (all ? variables_ : columns_); ++j) {
    const bool hasLower = s_.lower[j] > -HUGE_VAL, hasUpper = s_.upper[j] < HUGE_VAL;
    if (all ? !hasLower && !hasUpper : !hasLower || !hasUpper || hasVastBound(j)) continue;
    const bool lowers = s_.move[j] != 0 ? s_.move[j] < 0 : !hasLower || (hasUpper && trueCost_[j] < 0);
    // A wide column's share is less, so that it moves the objective no more than another.
    const double width = hasLower && hasUpper ? std::clamp(s_.upper[j] - s_.lower[j], 1.0, 10.0) : 1;
    const double size = tuning::kCostPerturbation * share(random_) * (1 + std::abs(trueCost_[j])) / width;
    s_.cost[j] += lowers ? -size : size;
  }
  s_.isPerturbed = true;
  s_.areDualsValid = false;
}

void Simplex::shiftCost(int j, double reduced) {
  s_.cost[j] += reduced - s_.reduced[j];
  s_.objective += (reduced - s_.reduced[j]) * s_.x[j];
  s_.reduced[j] = reduced;
}

void Simplex::makeDualFeasible() {
  std::uniform_real_distribution<double> share(1, 2);
  for (int j = 0; j < variables_; ++j) {
    if (!(infeasibility(j) > dualTolerance)) continue;
    if (s_.upper[j] - s_.lower[j] < HUGE_VAL && s_.move[j] != kFree) {
      moveNonbasic(j, s_.move[j] > 0);
    } else {
      shiftCost(j, s_.move[j] == kFree ? 0 : s_.move[j] * tuning::kCostPerturbation * share(random_));
    }
  }
  s_.areDualsValid = true;
}

void Simplex::noteRow(int row) {
  const double value = s_.basicValue[row];
  const bool isNew =
      (std::max(s_.basicLower[row] - value, value - s_.basicUpper[row]) > primalTolerance) & !isListed_[row];
  isListed_[row] |= isNew;
  infeasibleRows_[listed_] = row;
  listed_ += isNew;
}

void Simplex::listInfeasibleRows() {
  for (int row = 0; row < rows_; ++row) noteRow(row);
  scratch_.work += rows_;
}

int Simplex::chooseLeavingRow() {
  int best = -1;
  double bestMerit = 0;
  int kept = 0;
  for (const int row : std::span(infeasibleRows_).first(listed_)) {
    const double value = s_.basicValue[row];
    const double excess = std::max(s_.basicLower[row] - value, value - s_.basicUpper[row]);
    const bool stays = excess > primalTolerance;
    isListed_[row] = stays;
    infeasibleRows_[kept] = row;
    kept += stays;
    if (!(stays & (excess * excess > bestMerit * s_.weight[row]))) continue;
    bestMerit = excess * excess / s_.weight[row];
    best = row;
  }
  scratch_.work += 2 * std::exchange(listed_, kept);
  return best;
}

/// The entering variable, with those to flip in `flips_`; or -1 if the dual objective rises without end.
/// `sign` is that of the leaving variable's excess, and `slope` its size.
int Simplex::chooseByDualRatio(double sign, double slope) {
  const double smallest = s_.lu.updates() > 0 ? tuning::kSmallestPivot : tuning::kSmallestFreshPivot;
  breakpoints_.resize(std::max<size_t>(breakpoints_.size(), pivotRow_.count + 1));
  Breakpoint* const points = breakpoints_.data();
  int count = 0;
  for (const int j : pivotRow_.nonzeros()) {
    const double alpha = sign * pivotRow_[j],
                 move = s_.move[j] == kFree ? std::copysign(1, alpha) : s_.move[j];
    points[count] = {j, move * alpha, move * s_.reduced[j]};
    count += move * alpha > smallest;
  }
  const auto fallOf = [&](const Breakpoint& at) {
    // One that lies between its bounds cannot be flipped.
    return s_.move[at.variable] == kFree ? HUGE_VAL
                                         : at.alpha * (s_.upper[at.variable] - s_.lower[at.variable]);
  };
  const auto harrisBound = [&](int begin, int end) {
    double bound = HUGE_VAL;
    for (int at = begin; at < end; ++at) {
      const double reach = std::max(points[at].slack, 0.0) + dualTolerance;
      if (reach < bound * points[at].alpha) bound = reach / points[at].alpha;
    }
    return bound;
  };
  /// Moves the breakpoints up to a step to `begin`, and takes their fall off `left`.
  const auto pass = [&](int begin, int end, double step, double& left) {
    for (int at = begin; at < end; ++at) {
      if (points[at].slack > step * points[at].alpha) continue;
      left -= fallOf(points[at]);
      std::swap(points[at], points[begin++]);
    }
    scratch_.work += end - begin;
    return begin;
  };

  // Coarse steps find the few breakpoints that can matter.
  int near = 0;
  double left = slope - primalTolerance;
  for (double step = 0; near < count && left > 0;) {
    step = 8 * std::max(step, harrisBound(near, count));
    near = pass(near, count, step, left);
  }
  if (left > 0) return -1;

  // Then they are passed in Harris's groups, each of which offers its largest pivot.
  int chosen = -1, flipped = 0;
  double largest = 0;
  left = slope - primalTolerance;
  for (int begin = 0, end; begin < near && left > 0; begin = end) {
    end = pass(begin, near, harrisBound(begin, near) * (1 + 1e-12), left);
    const auto best = std::ranges::max_element(points + begin, points + end, {}, &Breakpoint::alpha);
    largest = std::max(largest, best->alpha);
    if (tuning::kPivotPreference * best->alpha < std::min(largest, 1.0)) continue;
    chosen = best->variable;
    flipped = begin;
  }
  flips_.clear();
  for (int at = 0; at < flipped; ++at) flips_.push_back(points[at].variable);
  return chosen;
}

void Simplex::updateWeights(int row) {
  edge_.assign(inverseRow_);
  s_.lu.solve(edge_, edgeDensity_, scratch_);
  const double inverse = 1 / pivotColumn_[row], own = s_.weight[row];
  for (const int i : pivotColumn_.nonzeros()) {
    const double ratio = pivotColumn_[i] * inverse;
    s_.weight[i] = std::max(tuning::kLeastWeight, s_.weight[i] + ratio * (ratio * own - 2 * edge_[i]));
  }
  s_.weight[row] = std::max(tuning::kLeastWeight, own * inverse * inverse);
}

Status Simplex::solveDual(double cutoff) {
  const auto prepare = [&](bool rebuilds) {
    if (rebuilds) {
      rebuild();
    } else if (!s_.areDualsValid) {
      computeDuals();
      computePrimal();
    }
    if (rebuilds || !s_.areDualsValid) makeDualFeasible();
    applyMoves();
    listInfeasibleRows();
  };
  prepare(false);
  for (int degenerate = 0, failures = 0;;) {
    if (!isUpdateDue()) prepare(true);
    if (!std::isfinite(s_.objective)) return s_.isFactored = false, Status::kFailed;
    if (s_.objective > cutoff) return Status::kCutOff;
    const int row = chooseLeavingRow();
    if (row < 0) return Status::kOptimal;
    if (isSpent()) return Status::kLimit;

    inverseRow_.clear();
    inverseRow_.add(row, 1);
    s_.lu.solveTransposed(inverseRow_, rowDensity_, scratch_, true);
    double weight = 0;
    for (const int i : inverseRow_.nonzeros()) weight += inverseRow_[i] * inverseRow_[i];
    if (std::exchange(s_.weight[row], std::max(weight, tuning::kLeastWeight)) * tuning::kMostWeightError <
        weight)
      continue;

    computeRow();
    const bool isAbove = s_.basicValue[row] > s_.basicUpper[row];
    const double bound = isAbove ? s_.basicUpper[row] : s_.basicLower[row];
    raySign_ = isAbove ? 1 : -1;
    const int entering = chooseByDualRatio(raySign_, std::abs(s_.basicValue[row] - bound));
    if (entering < 0) return Status::kInfeasible;
    computeColumn(entering);
    if (!isPivotStable(row, entering)) {
      if (++failures > tuning::kMostUpdates) return Status::kFailed;
      if (s_.lu.updates() == 0) s_.weight[row] *= 1e6;  // So that other rows go first.
      prepare(true);
      continue;
    }

    updateWeights(row);
    for (const int j : flips_) moveNonbasic(j, s_.move[j] > 0);
    applyMoves();
    if (raySign_ * s_.reduced[entering] * pivotRow_[entering] < 0) shiftCost(entering, 0);
    degenerate = std::abs(s_.reduced[entering]) <= 1e-3 * dualTolerance ? degenerate + 1 : 0;
    exchange(row, entering, (s_.basicValue[row] - bound) / pivotColumn_[row], isAbove);
    for (const int i : pivotColumn_.nonzeros()) noteRow(i);
    if (degenerate > tuning::kStallPivots) {
      perturbCosts(true);
      prepare(false);
      degenerate = 0;
    }
  }
}

}  // namespace incumbent::simplex
