// The basis, and what both methods do with it.
#include "simplex/simplex.h"

#include <numeric>

namespace incumbent::simplex {

Simplex::Simplex(std::shared_ptr<const ScaledLp> lp, const StopFlag& stop, uint32_t seed)
    : lp_(std::move(lp)),
      stop_(stop),
      rows_(lp_->rowCount),
      columns_(lp_->columnCount),
      variables_(rows_ + columns_),
      trueCost_(lp_->cost),
      scratch_(rows_),
      inverseRow_(rows_),
      pivotRow_(variables_),
      pivotColumn_(rows_),
      edge_(rows_),
      moves_(rows_),
      infeasibleRows_(rows_ + 1),
      isListed_(rows_),
      random_(seed + 1) {
  s_.lower = lp_->lower, s_.upper = lp_->upper, s_.cost = s_.reduced = lp_->cost;
  s_.x.resize(variables_), s_.move.resize(variables_), s_.rowOf.assign(variables_, -1);
  for (auto* byRow : {&s_.basicValue, &s_.basicLower, &s_.basicUpper, &s_.weight}) byRow->resize(rows_);
  Basis logical(variables_, Place::kBasic);
  for (int j = 0; j < columns_; ++j) logical[j] = s_.cost[j] < 0 ? Place::kUpper : Place::kLower;
  setBasis(logical);
  if (!lp_->isQuadratic()) return;
  for (int j = 0; j < columns_; ++j) {
    if (lp_->curvature[j] > 0 && std::abs(s_.x[j]) > tuning::kFarStart) placeAt(j, 0);
  }
  computeGradient();
}

void Simplex::placeOnBound(int j, bool prefersUpper) {
  if (s_.move[j] == kFree) dropSuperbasic(j);
  const double lower = s_.lower[j], upper = s_.upper[j];
  const bool isUpper = upper < HUGE_VAL && (prefersUpper || lower == -HUGE_VAL);
  const bool isFree = !isUpper && lower == -HUGE_VAL;
  s_.x[j] = isUpper ? upper : isFree ? 0 : lower;
  s_.move[j] = lower == upper ? 0 : isUpper ? -1 : isFree ? kFree : 1;
}

void Simplex::addColumn(SparseVector& to, int j, double multiple) const {
  if (j >= columns_) return to.add(j - columns_, multiple);
  const Csr& columns = lp_->columns;
  for (int k = columns.start[j]; k < columns.start[j + 1]; ++k)
    to.add(columns.index[k], multiple * columns.value[k]);
}

void Simplex::noteMove(int j, double from) {
  if (s_.x[j] == from || !s_.isFactored) return;
  addColumn(moves_, j, s_.x[j] - from);
  s_.objective += s_.reduced[j] * (s_.x[j] - from);
}

void Simplex::moveNonbasic(int j, bool prefersUpper) {
  const double old = s_.x[j];
  placeOnBound(j, prefersUpper);
  noteMove(j, old);
}

void Simplex::applyMoves() {
  if (moves_.count == 0) return;
  s_.lu.solve(moves_, moveDensity_, scratch_);
  for (const int row : moves_.nonzeros()) {
    s_.basicValue[row] -= moves_[row];
    noteRow(row);
  }
  moves_.clear();
}

void Simplex::setBounds(int j, double lower, double upper) {
  lower /= lp_->unit[j], upper /= lp_->unit[j];
  if (lower == s_.lower[j] && upper == s_.upper[j]) return;
  s_.lower[j] = lower, s_.upper[j] = upper;
  if (const int row = s_.rowOf[j]; row >= 0) {
    s_.basicLower[row] = lower, s_.basicUpper[row] = upper;
  } else if (lp_->isQuadratic()) {
    const double old = s_.x[j];
    placeAt(j, old);
    noteMove(j, old);
  } else {
    moveNonbasic(j, std::abs(s_.reduced[j]) > dualTolerance ? s_.reduced[j] < 0 : s_.x[j] >= upper);
    if (infeasibility(j) > dualTolerance) s_.areDualsValid = false;
  }
}

void Simplex::setCosts(std::span<const double> costs) {
  trueCost_ = lp_->cost;
  for (size_t j = 0; j < costs.size(); ++j) trueCost_[j] = costs[j] * lp_->unit[j] / lp_->costUnit;
  s_.cost = trueCost_;
  s_.isPerturbed = s_.areDualsValid = false;
}

Basis Simplex::basis() const {
  Basis basis(variables_);
  for (int j = 0; j < variables_; ++j) {
    const bool isUpper = s_.move[j] == 0 ? s_.reduced[j] < 0 : s_.move[j] < 0;
    basis[j] = isBasic(j) ? Place::kBasic : isUpper ? Place::kUpper : Place::kLower;
  }
  return basis;
}

void Simplex::setBasis(const Basis& basis) {
  const std::vector<double> known = weights();
  s_.basic.clear();
  s_.superbasics.clear();
  const auto enter = [&](int j) {
    s_.rowOf[j] = static_cast<int>(s_.basic.size());
    s_.basic.push_back(j);
    s_.move[j] = 0;
  };
  for (int j = variables_; j-- > 0;) {
    s_.rowOf[j] = -1;
    basis[j] == Place::kBasic&& std::ssize(s_.basic) < rows_ ? enter(j)
                                                             : placeOnBound(j, basis[j] == Place::kUpper);
  }
  for (int j = columns_; std::ssize(s_.basic) < rows_; ++j) {
    if (!isBasic(j)) enter(j);
  }
  setWeights(known);
  s_.isFactored = s_.areDualsValid = false;
  moves_.clear();
  scratch_.work += 4 * variables_;
}

void Simplex::reset() {
  if (!lp_->isQuadratic()) return setBasis(basis());
  s_.superbasics.clear();
  s_.isFactored = false;
}

std::vector<double> Simplex::weights() const {
  std::vector<double> byVariable(variables_);
  for (size_t row = 0; row < s_.basic.size(); ++row) byVariable[s_.basic[row]] = s_.weight[row];
  return byVariable;
}

void Simplex::setWeights(std::span<const double> weights) {
  for (int row = 0; row < rows_; ++row)
    s_.weight[row] = weights[s_.basic[row]] > 0 ? weights[s_.basic[row]] : 1;
}

void Simplex::restore(const State& state) {
  s_ = state;
  moves_.clear();
  scratch_.work += 2 * variables_ + s_.factorWork / 20 + s_.superbasics.size() * s_.superbasics.size() / 4;
}

void Simplex::factorize() {
  const int64_t before = work();
  for (int row = 0; row < rows_; ++row) s_.x[s_.basic[row]] = s_.basicValue[row];
  markowitz_.eliminate(lp_->columns.view(), s_.basic);
  s_.lu.assign(markowitz_, scratch_);
  for (const int j : markowitz_.dropped) {
    s_.superbasics.clear();
    s_.rowOf[j] = -1;
    lp_->isQuadratic() ? placeAt(j, s_.x[j]) : placeOnBound(j, s_.upper[j] - s_.x[j] < s_.x[j] - s_.lower[j]);
  }
  s_.basicValue.swap(s_.weight);  // The values are computed anew, and the weights follow their variables.
  for (int row = 0; row < rows_; ++row) {
    const int j = s_.basic[row];
    s_.weight[row] = isBasic(j) ? s_.basicValue[s_.rowOf[j]] : 1;
    s_.rowOf[j] = row, s_.move[j] = 0;
    s_.basicLower[row] = s_.lower[j], s_.basicUpper[row] = s_.upper[j];
  }
  s_.isFactored = true;
  s_.workLost = 0;
  s_.factorWork = work() - before + std::ssize(lp_->rows.value) + 4 * variables_;
}

bool Simplex::isUpdateDue() const {
  const int updates = s_.lu.updates();
  return updates < tuning::kFewestUpdates || (updates < tuning::kMostUpdates && s_.workLost < s_.factorWork);
}

void Simplex::computePrimal() {
  moves_.clear();
  s_.objective = 0;
  for (int j = 0; j < variables_; ++j) {
    if (isBasic(j) || s_.x[j] == 0) continue;
    addColumn(moves_, j, -s_.x[j]);
    s_.objective += s_.cost[j] * s_.x[j];
  }
  Lu::Density dense{1};
  s_.lu.solve(moves_, dense, scratch_);
  std::copy_n(moves_.value.begin(), rows_, s_.basicValue.begin());
  for (const int row : moves_.nonzeros()) s_.objective += s_.cost[s_.basic[row]] * moves_[row];
  moves_.clear();
  scratch_.work += 2 * variables_;
}

void Simplex::computeDuals() {
  edge_.clear();
  for (int row = 0; row < rows_; ++row) {
    if (const double cost = s_.cost[s_.basic[row]]; cost != 0) edge_.add(row, cost);
  }
  Lu::Density dense{1};
  s_.lu.solveTransposed(edge_, dense, scratch_);
  s_.reduced = s_.cost;
  const Csr& rows = lp_->rows;
  for (const int i : edge_.nonzeros()) {
    const double y = edge_[i];
    s_.reduced[columns_ + i] -= y;
    for (int k = rows.start[i]; k < rows.start[i + 1]; ++k) s_.reduced[rows.index[k]] -= y * rows.value[k];
    scratch_.work += rows.length(i);
  }
  for (const int j : s_.basic) s_.reduced[j] = 0;
  scratch_.work += variables_;
}

void Simplex::rebuild() {
  if (!s_.isFactored || s_.lu.updates() > 0) factorize();
  computeDuals();
  computePrimal();
}

double Simplex::infeasibility(int j) const {
  return s_.move[j] == kFree ? std::abs(s_.reduced[j]) : -s_.move[j] * s_.reduced[j];
}

void Simplex::computeRow() {
  pivotRow_.clear();
  const Csr& rows = lp_->rows;
  int64_t entries = 0;
  for (const int i : inverseRow_.nonzeros()) entries += rows.length(i);
  // Where most columns will be reached, one pass over them all costs less than listing each as it is reached.
  const bool isDense = entries > columns_;
  double* const values = pivotRow_.value.data();
  for (const int i : inverseRow_.nonzeros()) {
    const double y = inverseRow_[i];
    const int begin = rows.start[i], end = rows.start[i + 1];
    if (isDense) {
      for (int k = begin; k < end; ++k) values[rows.index[k]] += y * rows.value[k];
    } else {
      for (int k = begin; k < end; ++k) pivotRow_.add(rows.index[k], y * rows.value[k]);
    }
    pivotRow_.add(columns_ + i, y);
  }
  int count = pivotRow_.count;
  for (int j = 0; isDense && j < columns_; ++j) {
    pivotRow_.index[count] = j;
    count += values[j] != 0;
  }
  pivotRow_.count = count;
  scratch_.work += entries + 4 * count;
}

void Simplex::computeColumn(int j) {
  pivotColumn_.clear();
  addColumn(pivotColumn_, j, 1);
  s_.lu.solve(pivotColumn_, columnDensity_, scratch_, true);
}

bool Simplex::isPivotStable(int row, int entering) const {
  const double byColumn = pivotColumn_[row], byRow = pivotRow_[entering];
  const double allowed = s_.lu.updates() > 0 ? tuning::kPivotMismatch : 0.1;
  return std::abs(byColumn - byRow) < allowed * std::abs(byColumn);
}

void Simplex::exchange(int row, int entering, double step, bool leavesAtUpper) {
  if (s_.superbasics.size() > 0) pivotSuperbasics(entering);
  const int leaving = s_.basic[row];
  const double dualStep = s_.reduced[entering] / pivotRow_[entering];
  s_.objective += s_.reduced[entering] * step;
  if (dualStep != 0) {
    for (const int j : pivotRow_.nonzeros()) s_.reduced[j] -= dualStep * pivotRow_[j];
  }
  s_.reduced[entering] = 0;
  s_.reduced[leaving] = -dualStep;
  for (const int i : pivotColumn_.nonzeros()) s_.basicValue[i] -= step * pivotColumn_[i];
  s_.basicValue[row] = s_.x[entering] + step;
  s_.basicLower[row] = s_.lower[entering], s_.basicUpper[row] = s_.upper[entering];
  s_.basic[row] = entering;
  s_.rowOf[entering] = row, s_.move[entering] = 0;
  s_.rowOf[leaving] = -1;
  placeOnBound(leaving, leavesAtUpper);
  s_.lu.update(row, pivotColumn_[row], scratch_);
  s_.workLost += s_.lu.growth();
  scratch_.work += 100 + 3 * pivotColumn_.count + 6 * scratch_.spike.count;
  ++iterations;
}

bool Simplex::isSpent() const {
  stop_.throwIfRequested();
  return iterations >= limits_.iterations || work() >= limits_.work;
}

void Simplex::restoreCosts() {
  s_.cost = trueCost_;
  s_.isPerturbed = s_.areDualsValid = false;
}

/// Alternates the methods, without perturbation unless one stalls, until the basis suits both.
Status Simplex::cleanUp() {
  for (int round = 0; round < tuning::kMostCleanUps; ++round) {
    restoreCosts();
    rebuild();
    if (listInfeasibleRows(), chooseLeavingRow() < 0) {
      const int64_t before = iterations;
      const Status status = solvePrimal();
      if (status != Status::kOptimal) return status;
      if (iterations == before) return s_.areDualsValid = true, status;
    } else if (const Status status = solveDual(HUGE_VAL); status != Status::kOptimal) {
      return status;
    }
  }
  return Status::kFailed;
}

Status Simplex::solve(const Request& request) {
  const auto plus = [](int64_t used, int64_t more) { return used + std::min(more, INT64_MAX / 2); };
  limits_ = {plus(iterations, request.iterations), plus(work(), request.work)};
  if (lp_->isQuadratic()) {
    if (!request.isLinear) return solveQuadratic(request.isExact);
    moveToVertex();
  }
  if (!s_.isFactored) rebuild();
  if (request.isExact && !s_.isPerturbed) {
    applyMoves();
    if (listInfeasibleRows(), chooseLeavingRow() < 0) return cleanUp();
  }
  if (!s_.isPerturbed) perturbCosts(false);
  const Status status = solveDual(request.cutoff / lp_->costUnit);
  return status == Status::kOptimal && request.isExact ? cleanUp() : status;
}

double Simplex::dual(int row) const {
  const int j = columns_ + row;
  return (s_.cost[j] - (isBasic(j) ? 0 : s_.reduced[j])) * lp_->costUnit / lp_->unit[j];
}

const SparseVector& Simplex::tableauMultipliers(int j) {
  edge_.clear();
  edge_.add(s_.rowOf[j], 1);
  s_.lu.solveTransposed(edge_, rowDensity_, scratch_);
  for (const int i : edge_.nonzeros()) edge_.value[i] *= lp_->unit[j] / lp_->unit[columns_ + i];
  return edge_;
}

}  // namespace incumbent::simplex
