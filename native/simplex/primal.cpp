// Primal simplex from a feasible basis, with Devex pricing and Harris's ratio test (Harris, 1973).
#include "simplex/simplex.h"

namespace incumbent::simplex {

int Simplex::chooseEnteringColumn() const {
  int best = -1;
  double bestMerit = 0;
  for (int j = 0; j < variables_; ++j) {
    const double gain = infeasibility(j);
    if (gain <= dualTolerance || gain * gain <= bestMerit * devex_[j]) continue;
    bestMerit = gain * gain / devex_[j];
    best = j;
  }
  return best;
}

/// The row that stops the entering variable, or -1 if none does within its range.
int Simplex::chooseByPrimalRatio(double direction, double range) const {
  const double smallest = s_.lu.updates() > 0 ? tuning::kSmallestPivot : tuning::kSmallestFreshPivot;
  const auto roomOf = [&](int row) {
    const double value = s_.basicValue[row];
    return std::max(
        0.0, direction * pivotColumn_[row] > 0 ? value - s_.basicLower[row] : s_.basicUpper[row] - value);
  };
  double longest = HUGE_VAL;
  for (const int row : pivotColumn_.nonzeros()) {
    const double size = std::abs(pivotColumn_[row]);
    if (size > smallest) longest = std::min(longest, (roomOf(row) + primalTolerance / 2) / size);
  }
  if (range <= longest) return -1;
  int best = -1;
  double largest = smallest;
  for (const int row : pivotColumn_.nonzeros()) {
    const double size = std::abs(pivotColumn_[row]);
    if (size <= largest || roomOf(row) > longest * size) continue;
    largest = size;
    best = row;
  }
  return best;
}

/// Widens the bounds of the basic variables, so that none is on one.
void Simplex::perturbBounds() {
  std::uniform_real_distribution<double> share(1, 2);
  for (int row = 0; row < rows_; ++row) {
    const int j = s_.basic[row];
    const double width =
        tuning::kBoundPerturbation * share(random_) * (1 + 1e-3 * std::abs(s_.basicValue[row]));
    s_.basicLower[row] = s_.lower[j] -= width;
    s_.basicUpper[row] = s_.upper[j] += width;
  }
}

void Simplex::updateDevex(int row, int entering) {
  const double reference = devex_[entering] / (pivotColumn_[row] * pivotColumn_[row]);
  for (const int j : pivotRow_.nonzeros())
    devex_[j] = std::max(devex_[j], pivotRow_[j] * pivotRow_[j] * reference);
  devex_[s_.basic[row]] = std::max(1.0, reference);
  if (reference > tuning::kLargestDevexWeight) devex_.assign(variables_, 1);
}

Status Simplex::iteratePrimal() {
  devex_.assign(variables_, 1);
  for (int degenerate = 0, failures = 0;;) {
    if (!isUpdateDue()) rebuild();
    const int entering = chooseEnteringColumn();
    scratch_.work += variables_;
    if (entering < 0) return Status::kOptimal;
    if (isSpent()) return Status::kLimit;

    computeColumn(entering);
    const double direction = s_.reduced[entering] < 0 ? 1 : -1,
                 range = s_.upper[entering] - s_.lower[entering];
    const int row = chooseByPrimalRatio(direction, range);
    if (row < 0 && range < HUGE_VAL) {
      moveNonbasic(entering, direction > 0);
      applyMoves();
      ++iterations;
      continue;
    }
    if (row >= 0) {
      inverseRow_.clear();
      inverseRow_.add(row, 1);
      s_.lu.solveTransposed(inverseRow_, rowDensity_, scratch_, true);
      computeRow();
    }
    if (row < 0 || !isPivotStable(row, entering)) {
      if (s_.lu.updates() == 0 && row < 0) return Status::kUnbounded;
      if (++failures > tuning::kMostUpdates) return Status::kFailed;
      if (s_.lu.updates() == 0) devex_[entering] *= 1e6;  // So that other columns go first.
      rebuild();
      continue;
    }

    updateDevex(row, entering);
    const double pivot = pivotColumn_[row];
    const bool leavesAtUpper = direction * pivot < 0;
    const double step = (s_.basicValue[row] - (leavesAtUpper ? s_.basicUpper : s_.basicLower)[row]) / pivot;
    s_.weight[row] = 1;
    exchange(row, entering, step, leavesAtUpper);
    degenerate = direction * step <= primalTolerance ? degenerate + 1 : 0;
    if (degenerate > tuning::kStallPivots) {
      perturbBounds();
      degenerate = 0;
    }
  }
}

/// The bounds are as they were when it returns, so the basis may have become a little infeasible.
Status Simplex::solvePrimal() {
  if (devex_.assign(variables_, 1), chooseEnteringColumn() < 0) return Status::kOptimal;
  std::vector<double> lower = s_.lower, upper = s_.upper;
  const Status status = iteratePrimal();
  if (lower == s_.lower && upper == s_.upper) return status;
  s_.lower.swap(lower), s_.upper.swap(upper);
  for (int j = 0; j < variables_; ++j) {
    if (!isBasic(j)) placeOnBound(j, s_.move[j] < 0);
  }
  s_.isFactored = false;
  rebuild();
  return status;
}

}  // namespace incumbent::simplex
