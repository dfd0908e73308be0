// Bounds that hold whatever the duals' errors are (Neumaier and Shcherbina, 2004). Any y gives
//   c·x = (c − Aᵀy)·x − y·s,
// and each term on the right is least on one of its variable's bounds. A quadratic objective lies above its
// tangent, which then takes the place of c.
#include "simplex/simplex.h"

namespace incumbent::simplex {

double Simplex::nearestToZero(int j) const { return std::min(std::max(0.0, s_.lower[j]), s_.upper[j]); }

/// Whether a finite bound is so far out that it stands for none.
bool Simplex::hasVastBound(int j) const {
  const auto isVast = [&](double bound) {
    return std::isfinite(bound) && std::abs(bound - nearestToZero(j)) * lp_->unit[j] >= tuning::kVastBound;
  };
  return isVast(s_.lower[j]) || isVast(s_.upper[j]);
}

void Simplex::prove(Proof& proof, bool isRay) {
  constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
  std::vector<double>& reduced = proof.reducedCosts;
  const bool isTangent = !isRay && lp_->isQuadratic();
  const std::vector<double>& costs = isTangent ? s_.gradient : lp_->cost;
  isRay ? reduced.assign(columns_, 0) : reduced.assign(costs.begin(), costs.begin() + columns_);
  isTangent ? void(sizes_ = s_.gradientSize) : sizes_.assign(columns_, 0);
  double bound = isTangent ? s_.tangentConstant : 0, size = 0, error = 0, largest = 0;
  int terms = 0;

  const Csr& rows = lp_->rows;
  const auto addRow = [&](int i, double y) {
    const double limit = y > 0 ? s_.upper[columns_ + i] : s_.lower[columns_ + i];
    if (!(std::abs(y) > tuning::kNegligibleDual) || std::isinf(limit)) return;
    bound -= y * limit, size += std::abs(y * limit), ++terms;
    largest = std::max(largest, std::abs(y));
    for (int k = rows.start[i]; k < rows.start[i + 1]; ++k) {
      reduced[rows.index[k]] -= y * rows.value[k];
      sizes_[rows.index[k]] += std::abs(y * rows.value[k]);
    }
    scratch_.work += rows.length(i);
  };
  if (isRay) {
    for (const int i : inverseRow_.nonzeros()) addRow(i, raySign_ * inverseRow_[i]);
  } else {
    for (int j = columns_; j < variables_; ++j)
      addRow(j - columns_, s_.cost[j] - (isBasic(j) ? 0 : s_.reduced[j]));
  }

  const double unit = isRay ? 1 : lp_->costUnit, floor = isRay ? 1e-3 * largest : lp_->leastCost;
  for (int j = 0; j < columns_; ++j) {
    if (sizes_[j] == 0 && reduced[j] == 0) continue;
    double lower = s_.lower[j], upper = s_.upper[j];
    const double magnitude = sizes_[j] + std::abs(reduced[j]);
    const bool ignoresVastBounds =
        std::abs(reduced[j]) <= tuning::kNoiseReducedCost * std::max(magnitude, floor) && hasVastBound(j);
    if (ignoresVastBounds) lower = upper = nearestToZero(j);
    const double at = reduced[j] > 0 ? lower : upper;
    if (std::isinf(at)) {
      if (!(std::abs(reduced[j]) <= tuning::kNegligibleReducedCost * std::max(magnitude, floor)))
        bound = -HUGE_VAL;
      if (isTangent) bound += std::min(0.0, 2 * reduced[j] * scaledValue(j));
      reduced[j] = 0;
      continue;
    }
    bound += reduced[j] * at, size += std::abs(reduced[j] * at), terms += at != 0;
    // Where the sign of the reduced cost is in doubt, so is the bound that it belongs to.
    const double doubt = kEpsilon * (lp_->columns.length(j) + 1) * magnitude;
    const bool mayTurn = std::abs(reduced[j]) <= doubt && upper - lower < HUGE_VAL;
    error += doubt * (mayTurn ? std::max(-lower, upper) : std::abs(at));
    const double certain = ignoresVastBounds ? 0 : std::max(0.0, std::abs(reduced[j]) - doubt);
    reduced[j] = std::copysign(certain, reduced[j]) * unit / lp_->unit[j];
  }
  scratch_.work += 3 * columns_ + rows_;
  proof.bound = std::isfinite(bound + size + error) ? (bound - error - kEpsilon * (terms + 1) * size) * unit
                                                    : -HUGE_VAL;
}

}  // namespace incumbent::simplex
