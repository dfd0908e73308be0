// What a quadratic objective adds to the basis. A nonbasic variable may rest between its bounds, and those
// that are being optimized there are superbasic.
#include "simplex/simplex.h"

namespace incumbent::simplex {

void Simplex::placeAt(int j, double value) {
  if (value > s_.lower[j] && value < s_.upper[j]) {
    s_.x[j] = value, s_.move[j] = kFree;
  } else {
    placeOnBound(j, value >= s_.upper[j]);
  }
}

void Simplex::dropSuperbasic(int j) {
  const int position = s_.superbasics.positionOf(j), count = s_.superbasics.size();
  if (position < 0) return;
  s_.superbasics.remove(position);
  scratch_.work += count * (count - position);
}

void Simplex::setPoint(std::span<const double> x) {
  std::vector<double> values(variables_);
  const Csr& columns = lp_->columns;
  for (int j = 0; j < columns_; ++j) {
    values[j] = x[j] / lp_->unit[j];
    for (int k = columns.start[j]; k < columns.start[j + 1]; ++k)
      values[columns_ + columns.index[k]] -= columns.value[k] * values[j];
  }
  for (int j = 0; j < variables_; ++j) {
    const double value = values[j];
    if (isBasic(j)) {
      s_.basicValue[s_.rowOf[j]] = value;
    } else {
      placeAt(j, value - s_.lower[j] <= primalTolerance   ? s_.lower[j]
                 : s_.upper[j] - value <= primalTolerance ? s_.upper[j]
                                                          : value);
    }
  }
  s_.isFactored = false;
  computeGradient();
}

/// Also gives the objective, and the tangent plane that `prove` rests on.
void Simplex::computeGradient() {
  const Csr& hessian = lp_->hessian;
  s_.gradient = trueCost_;
  s_.gradientSize.resize(columns_);
  for (int j = 0; j < columns_; ++j) s_.gradientSize[j] = std::abs(trueCost_[j]);
  for (int j = 0; j < columns_; ++j) {
    const double x = scaledValue(j);
    if (x == 0) continue;
    for (int k = hessian.start[j]; k < hessian.start[j + 1]; ++k) {
      const double term = hessian.value[k] * x;
      s_.gradient[hessian.index[k]] += term, s_.gradientSize[hessian.index[k]] += std::abs(term);
    }
    scratch_.work += hessian.length(j);
  }
  double linear = 0, twiceQuadratic = 0, size = 0;
  for (int j = 0; j < columns_; ++j) {
    const double x = scaledValue(j);
    linear += trueCost_[j] * x, twiceQuadratic += (s_.gradient[j] - trueCost_[j]) * x;
    size += s_.gradientSize[j] * std::abs(x);
  }
  s_.objective = linear + twiceQuadratic / 2;
  s_.tangentConstant = -twiceQuadratic / 2 - tuning::kTangentRounding * size;
  scratch_.work += 4 * columns_;
}

/// Leaves Q times a direction in `curving_`, and returns the curvature. The direction takes these steps, and
/// the basic variables fall by `basicFall`.
double Simplex::curvatureOf(std::span<const int> moving, std::span<const double> steps,
                            const SparseVector& basicFall) {
  const Csr& hessian = lp_->hessian;
  const auto forSteps = [&](const auto& visit) {
    for (size_t at = 0; at < moving.size(); ++at) {
      if (moving[at] < columns_) visit(moving[at], steps[at]);
    }
    for (const int row : basicFall.nonzeros()) {
      if (s_.basic[row] < columns_) visit(s_.basic[row], -basicFall[row]);
    }
  };
  curving_.assign(variables_, 0);
  forSteps([&](int j, double step) {
    for (int k = hessian.start[j]; k < hessian.start[j + 1]; ++k)
      curving_[hessian.index[k]] += hessian.value[k] * step;
    scratch_.work += hessian.length(j) + 2;
  });
  double curvature = 0, size = 0;
  forSteps([&](int j, double step) {
    curvature += step * curving_[j];
    size += step * step * lp_->curvature[j];
  });
  return curvature > tuning::kFlatShare * size ? curvature : 0;
}

/// `pivotColumn_` must be its column. Returns false if it adds a direction without curvature.
bool Simplex::addSuperbasic(int j) {
  const double one = 1, diagonal = curvatureOf({&j, 1}, {&one, 1}, pivotColumn_);
  std::vector<double> offDiagonal(s_.superbasics.size());
  if (diagonal > 0 && !offDiagonal.empty()) {
    edge_.clear();
    for (int row = 0; row < rows_; ++row) {
      if (const double value = curving_[s_.basic[row]]; value != 0) edge_.add(row, value);
    }
    Lu::Density dense{1};
    s_.lu.solveTransposed(edge_, dense, scratch_);
    const Csr& columns = lp_->columns;
    for (int at = 0; const int other : s_.superbasics.variables()) {
      double sum = other < columns_ ? curving_[other] : -edge_[other - columns_];
      for (int k = 0; other < columns_ && k < columns.length(other); ++k)
        sum -= columns.value[columns.start[other] + k] * edge_[columns.index[columns.start[other] + k]];
      offDiagonal[at++] = sum;
    }
    scratch_.work += rows_ + offDiagonal.size() * (offDiagonal.size() / 4 + 4);
  }
  s_.move[j] = kFree;
  return s_.superbasics.append(j, std::move(offDiagonal), diagonal);
}

/// Comes before an exchange, after which the superbasic variables must leave this row's variable alone.
void Simplex::pivotSuperbasics(int entering) {
  ReducedHessian& superbasics = s_.superbasics;
  if (superbasics.positionOf(entering) < 0) {
    const auto movesRow = [&](int j) { return std::abs(pivotRow_[j]) > tuning::kNoise; };
    if (std::ranges::none_of(superbasics.variables(), movesRow)) return;
    addSuperbasic(entering);
  }
  std::vector<double> multiples;
  for (const int j : superbasics.variables())
    multiples.push_back(j == entering ? 0 : pivotRow_[j] / pivotRow_[entering]);
  if (std::ranges::all_of(multiples, [](double it) { return std::abs(it) <= tuning::kNoise; }))
    return dropSuperbasic(entering);
  superbasics.remove(superbasics.positionOf(entering), multiples);
  scratch_.work += multiples.size() * multiples.size();
}

/// Simplex proper needs each nonbasic variable on a bound, if it has one.
void Simplex::moveToVertex() {
  for (int j = 0; j < variables_; ++j) {
    if (!isBasic(j) && s_.move[j] == kFree) moveNonbasic(j, s_.upper[j] - s_.x[j] < s_.x[j] - s_.lower[j]);
  }
}

}  // namespace incumbent::simplex
