#include "interior/method.h"

namespace incumbent::interior {

Method::Method(const ScaledQp& qp, factor::Structure structure, const StopFlag& stop)
    : qp_(qp),
      kkt_(qp, std::move(structure), stop),
      assessor_(qp),
      residual_(qp.lines()),
      rightSide_(qp.lines()) {
  for (int i = 0; i < qp.lines(); ++i) {
    if (qp.isEquality(i)) continue;
    if (qp.lower[i] > -HUGE_VAL) sides_.push_back({i, 1, qp.lower[i]});
    if (qp.upper[i] < HUGE_VAL) sides_.push_back({i, -1, qp.upper[i]});
  }
  for (Values* bySide :
       {&now_.slack, &now_.multiplier, &move_.slack, &move_.multiplier, &sideResidual_, &changes_})
    bySide->resize(sides_.size());
  move_.point.resize(qp.lines());
  trial_ = move_;
}

Accuracy Method::consider(Values point, bool isPolished) {
  const Accuracy accuracy = assessor_.assess(point);
  const double error = isPolished && accuracy.error() < tuning::kPolishedError ? 0 : accuracy.error();
  if (error <= bestError_) bestError_ = error, best_ = std::move(point);
  return accuracy;
}

// Each limited line is drawn to its value nearest zero, where the middle of its limits might be far off.
// Slacks and multipliers are then shifted as by Mehrotra (1992).
void Method::start(const ParallelFor& parallel) {
  const auto nearest = [&](int i) { return std::clamp(0.0, qp_.lower[i], qp_.upper[i]); };
  const auto weightOf = [&](int i) {
    return std::isfinite(qp_.lower[i]) || std::isfinite(qp_.upper[i]) ? 1 : tuning::kFreeWeight;
  };
  for (int i = 0; i < qp_.lines(); ++i) {
    kkt_.diagonal[i] = i < qp_.columns ? (sides_.empty() ? 0 : weightOf(i)) : qp_.isEquality(i) ? 0 : -1;
    rightSide_[i] = nearest(i) - (i < qp_.columns ? qp_.cost[i] : 0);
  }
  kkt_.factorize(parallel);
  kkt_.solve(rightSide_, {1, 1}, 1, now_.point);
  qp_.multiply(now_.point, product_);

  double slackShift = 0, multiplierShift = 0, size = 0;
  for (size_t k = 0; k < sides_.size(); ++k) {
    const auto [i, sign, limit] = sides_[k];
    const double value = i < qp_.columns ? now_.point[i] : product_[i];
    now_.slack[k] = sign * (value - limit),
    now_.multiplier[k] = limit == nearest(i) ? -now_.slack[k] : std::max(0.0, -now_.slack[k]);
    slackShift = std::max(slackShift, -1.5 * now_.slack[k]),
    multiplierShift = std::max(multiplierShift, -1.5 * now_.multiplier[k]);
    size += std::abs(value - nearest(i)) / sides_.size();
  }
  slackShift += size + tuning::kLeastShift, multiplierShift += size + tuning::kLeastShift;
  for (size_t k = 0; k < sides_.size(); ++k)
    now_.slack[k] += slackShift, now_.multiplier[k] += multiplierShift;
  limitProducts(slackShift * multiplierShift);
}

// A short step shows that the solution lies further out than the slacks and multipliers allow for. Newton's
// step tells how far, so they are all raised by that much (after Gertz, Nocedal and Sartenaer, 2004).
void Method::moveInside() {
  const auto raise = [](Values& values, const Values& changes) {
    double shift = 0;
    for (const double change : changes) shift += std::abs(change) / changes.size();
    for (double& value : values) value += shift;
    return shift;
  };
  const double mean = complementarityAfter(now_, {0, 0});
  limitProducts(std::max(mean, raise(now_.slack, move_.slack) * raise(now_.multiplier, move_.multiplier)));
  isJammed_ = false, stepsSinceMove_ = 0;
}

void Method::limitProducts(double usual) {
  for (size_t k = 0; k < sides_.size(); ++k)
    now_.multiplier[k] = std::min(now_.multiplier[k], tuning::kMostProductRatio * usual / now_.slack[k]);
}

void Method::computeResiduals() {
  Values& point = now_.point;
  for (const Side& side : sides_) {
    if (side.line >= qp_.columns) point[side.line] = 0;
  }
  for (size_t k = 0; k < sides_.size(); ++k) {
    if (sides_[k].line >= qp_.columns) point[sides_[k].line] -= sides_[k].sign * now_.multiplier[k];
  }
  qp_.multiply(point, product_);
  for (int i = 0; i < qp_.lines(); ++i)
    residual_[i] = i < qp_.columns     ? product_[i] + qp_.cost[i]
                   : qp_.isEquality(i) ? product_[i] - qp_.lower[i]
                                       : 0;
  double gap = 0, ofSides = 0;
  for (size_t k = 0; k < sides_.size(); ++k) {
    const auto [i, sign, limit] = sides_[k];
    if (i < qp_.columns) residual_[i] -= sign * now_.multiplier[k];
    sideResidual_[k] = sign * ((i < qp_.columns ? point[i] : product_[i]) - limit) - now_.slack[k];
    if (std::abs(sideResidual_[k]) <= 1e-15 * now_.slack[k]) sideResidual_[k] = 0;
    gap += now_.slack[k] * now_.multiplier[k], ofSides += sideResidual_[k] * sideResidual_[k];
  }
  // A residual need fall no faster than the gap, to which it adds its product with the other side's point.
  const ByBlock residual = kkt_.normsOf(residual_), size = kkt_.normsOf(point);
  const double share = sides_.empty() ? 1e-12 : tuning::kSolveTolerance;
  const auto toleranceOf = [&](double ofResidual, double ofPoint, double ofOther) {
    return share * std::max(ofResidual, std::min(gap / (1 + ofPoint), 1e-3 * (1 + ofOther))) +
           1e-16 * ofOther + 1e-30;
  };
  tolerance_ = {toleranceOf(residual.columns, size.columns, size.rows),
                toleranceOf(std::sqrt(residual.rows * residual.rows + ofSides), size.rows, size.columns)};
}

void Method::setDiagonal() {
  Values& diagonal = kkt_.diagonal;
  std::ranges::fill(diagonal, 0);
  for (size_t k = 0; k < sides_.size(); ++k) diagonal[sides_[k].line] += now_.multiplier[k] / now_.slack[k];
  for (int i = qp_.columns; i < qp_.lines(); ++i) {
    if (!qp_.isEquality(i)) diagonal[i] = -1 / diagonal[i];
  }
}

void Method::solveNewton(double looseness, Iterate& move) {
  const Values &slack = now_.slack, &multiplier = now_.multiplier, &diagonal = kkt_.diagonal;
  // What each line's multiplier would change by if its value stayed.
  pull_.assign(qp_.lines(), 0);
  for (size_t k = 0; k < sides_.size(); ++k)
    pull_[sides_[k].line] += sides_[k].sign * (changes_[k] - multiplier[k] * sideResidual_[k]) / slack[k];
  for (int i = 0; i < qp_.lines(); ++i)
    rightSide_[i] = pull_[i] * (i < qp_.columns ? 1 : -diagonal[i]) - residual_[i];
  kkt_.solve(rightSide_, {looseness * tolerance_.columns, looseness * tolerance_.rows}, tuning::kMostSolves,
             move.point);

  for (size_t k = 0; k < sides_.size(); ++k) {
    const auto [i, sign, limit] = sides_[k];
    const double change = i < qp_.columns ? move.point[i] : -diagonal[i] * (pull_[i] + move.point[i]);
    move.slack[k] = sign * change + sideResidual_[k];
    move.multiplier[k] = (changes_[k] - multiplier[k] * move.slack[k]) / slack[k];
  }
}

Method::Lengths Method::longestSteps(const Iterate& move) const {
  const auto longest = [](const Values& values, const Values& changes) {
    double fall = 1e-3;
    for (size_t k = 0; k < values.size(); ++k) fall = std::max(fall, -changes[k] / values[k]);
    return 1 / fall;
  };
  return {longest(now_.slack, move.slack), longest(now_.multiplier, move.multiplier)};
}

double Method::complementarityAfter(const Iterate& move, Lengths lengths) const {
  const double primal = std::min(1.0, lengths.primal), dual = std::min(1.0, lengths.dual);
  double sum = 0;
  for (size_t k = 0; k < sides_.size(); ++k)
    sum += (now_.slack[k] + primal * move.slack[k]) * (now_.multiplier[k] + dual * move.multiplier[k]);
  return sum / std::max<size_t>(1, sides_.size());
}

// Gondzio (1996): the products that would lie far from the target after a longer step are drawn towards it.
Method::Lengths Method::correctCentrality(double target, Lengths lengths) {
  const double solveWork = 4 * kkt_.cost().entries + 4 * qp_.matrix.value.size() + 30 * qp_.lines();
  const int most = std::min<double>(tuning::kMostCorrectors,
                                    1 + kkt_.cost().work / (tuning::kSolvesPerCorrector * solveWork));
  for (int round = 0; round < most && std::min(lengths.primal, lengths.dual) < tuning::kLongStep; ++round) {
    const auto longer = [](double length) { return std::min(1.0, 1.5 * length + 0.2); };
    const double primal = longer(lengths.primal), dual = longer(lengths.dual);
    for (size_t k = 0; k < sides_.size(); ++k) {
      const double product =
          (now_.slack[k] + primal * move_.slack[k]) * (now_.multiplier[k] + dual * move_.multiplier[k]);
      changes_[k] += std::max(std::clamp(product, 0.1 * target, 10 * target) - product, -10 * target);
    }
    solveNewton(1, trial_);
    const Lengths tried = longestSteps(trial_);
    const auto sum = [](Lengths it) { return std::min(1.0, it.primal) + std::min(1.0, it.dual); };
    if (!(sum(tried) > 1.01 * sum(lengths))) break;
    std::swap(move_, trial_), lengths = tried;
  }
  return lengths;
}

Method::Lengths Method::correct() {
  const Lengths predicted = longestSteps(move_);
  const double mean = complementarityAfter(now_, {0, 0});
  const double centring =
      std::clamp(std::pow(complementarityAfter(move_, predicted) / mean, 3), tuning::kLeastCentring, 1.0);
  const double reach = std::min(predicted.primal, predicted.dual),
               trust = reach < tuning::kShortStep ? reach : 1;
  for (size_t k = 0; k < sides_.size(); ++k)
    changes_[k] += centring * mean - trust * move_.slack[k] * move_.multiplier[k];
  // Residuals that fell much faster than the gap would drive the multipliers of a problem with no interior
  // out of range.
  for (Values* residuals : {&residual_, &sideResidual_}) {
    for (double& residual : *residuals) residual *= 1 - std::min(0.5, centring);
  }
  solveNewton(1, move_);
  return correctCentrality(centring * mean, longestSteps(move_));
}

void Method::advance(const ParallelFor& parallel) {
  setDiagonal();
  kkt_.factorize(parallel);
  for (size_t k = 0; k < sides_.size(); ++k) changes_[k] = -now_.slack[k] * now_.multiplier[k];
  solveNewton(sides_.empty() ? 1 : tuning::kPredictorLooseness, move_);
  if (isJammed_) return moveInside();
  const Lengths longest = sides_.empty() ? longestSteps(move_) : correct();
  kkt_.balance(move_.point, tolerance_);

  const double primal = std::min(1.0, tuning::kStepShare * longest.primal),
               dual = std::min(1.0, tuning::kStepShare * longest.dual);
  for (int i = 0; i < qp_.lines(); ++i) now_.point[i] += (i < qp_.columns ? primal : dual) * move_.point[i];
  for (size_t k = 0; k < sides_.size(); ++k)
    now_.slack[k] += primal * move_.slack[k], now_.multiplier[k] += dual * move_.multiplier[k];
  isJammed_ =
      ++stepsSinceMove_ >= tuning::kStepsBetweenMoves && std::sqrt(primal * dual) < tuning::kShortStep;
}

Accuracy Method::step(const ParallelFor& parallel) {
  now_.point.empty() ? start(parallel) : advance(parallel);
  computeResiduals();
  return consider(now_.point, false);
}

}  // namespace incumbent::interior
