#include "interior/method.h"

#include "interior/tuning.h"

namespace incumbent::interior {

Method::Method(const ScaledQp& qp, factor::Structure structure, const StopFlag& stop)
    : qp_(qp), kkt_(qp, std::move(structure), stop), assessor_(qp), residual_(qp.lines()), rightSide_(qp.lines()) {
  for (int i = 0; i < qp.lines(); ++i) {
    if (qp.isEquality(i)) continue;
    if (qp.lower[i] > -HUGE_VAL) sides_.push_back({i, 1, qp.lower[i]});
    if (qp.upper[i] < HUGE_VAL) sides_.push_back({i, -1, qp.upper[i]});
  }
  for (Values* bySide : {&now_.slack, &now_.multiplier, &move_.slack, &move_.multiplier, &sideResidual_, &changes_})
    bySide->resize(sides_.size());
  move_.point.resize(qp.lines());
  trial_ = move_;
}

Accuracy Method::consider(Values point) {
  const Accuracy accuracy = assessor_.assess(point);
  if (accuracy.error() < bestError_ || best_.empty()) bestError_ = accuracy.error(), best_ = std::move(point);
  return accuracy;
}

// Each limited line is drawn to its value nearest zero, where the middle of its limits might be far off. Slacks and
// multipliers are then shifted as by Mehrotra (1992).
void Method::start(const ParallelFor& parallel) {
  const auto nearest = [&](int i) { return std::clamp(0.0, qp_.lower[i], qp_.upper[i]); };
  const auto weightOf = [&](int i) { return std::isfinite(qp_.lower[i]) || std::isfinite(qp_.upper[i]) ? 1 : KNOB(FREEW, 1e-4); };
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
    now_.slack[k] = sign * (value - limit), now_.multiplier[k] = limit == nearest(i) ? -now_.slack[k] : std::max(0.0, -now_.slack[k]);
    slackShift = std::max(slackShift, -1.5 * now_.slack[k]), multiplierShift = std::max(multiplierShift, -1.5 * now_.multiplier[k]);
    size += std::abs(value - nearest(i)) / sides_.size();
  }
  slackShift += KNOB(TSHIFT, 1) * size + KNOB(TMIN, 0.1), multiplierShift += KNOB(ZSHIFT, 1) * size + KNOB(ZMIN, 0.1);
  const double mostProduct = KNOB(FAR, 100) * slackShift * multiplierShift;
  for (size_t k = 0; k < sides_.size(); ++k) {
    now_.slack[k] += slackShift;
    now_.multiplier[k] = std::min(now_.multiplier[k] + multiplierShift, mostProduct / now_.slack[k]);
  }
}

// Short steps show that the solution lies further out than the slacks and multipliers allow for. Newton's step
// tells how far, so they are all raised to that size (Gertz, Nocedal and Sartenaer, 2004).
void Method::moveInside() {
  const auto raise = [](Values& values, const Values& changes) {
    double shift = 0, mean = 0;
    for (size_t k = 0; k < values.size(); ++k) shift = std::max(shift, -(values[k] + changes[k])), mean += std::abs(changes[k]) / values.size();
    shift = KNOB(INMAX, 0) * shift + KNOB(INMEAN, 1) * mean;
    for (double& value : values) value += shift;
    return shift;
  };
  const double mean = complementarityAfter(now_, {0, 0});
  const double product = std::max(mean, raise(now_.slack, move_.slack) * raise(now_.multiplier, move_.multiplier));
  for (size_t k = 0; k < sides_.size(); ++k) now_.multiplier[k] = std::min(now_.multiplier[k], KNOB(FAR, 100) * product / now_.slack[k]);
  shortSteps_ = KNOB(JAMREST, -3);
  if (KNOB(TRACE, 0)) std::printf("inside\n");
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
    residual_[i] = i < qp_.columns ? product_[i] + qp_.cost[i] : qp_.isEquality(i) ? product_[i] - qp_.lower[i] : 0;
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
  const double share = sides_.empty() ? 1e-12 : KNOB(KAPPA, 1e-3);
  const auto toleranceOf = [&](double ofResidual, double ofPoint, double ofOther) {
    return share * std::max(ofResidual, std::min(gap / (1 + ofPoint), KNOB(CAP, 1e-3) * (1 + ofOther))) + KNOB(FLOOR, 1e-16) * ofOther + 1e-30;
  };
  tolerance_ = {toleranceOf(residual.columns, size.columns, size.rows),
                toleranceOf(std::hypot(residual.rows, std::sqrt(ofSides)), size.rows, size.columns)};
}

void Method::setDiagonal() {
  Values& diagonal = kkt_.diagonal;
  std::ranges::fill(diagonal, 0);
  for (size_t k = 0; k < sides_.size(); ++k) diagonal[sides_[k].line] += now_.multiplier[k] / now_.slack[k];
  for (int i = qp_.columns; i < qp_.lines(); ++i) {
    if (!qp_.isEquality(i)) diagonal[i] = -1 / diagonal[i];
  }
}

double Method::solveNewton(double looseness, Iterate& move) {
  const Values &slack = now_.slack, &multiplier = now_.multiplier, &diagonal = kkt_.diagonal;
  // What each line's multiplier would change by if its value stayed.
  pull_.assign(qp_.lines(), 0);
  for (size_t k = 0; k < sides_.size(); ++k)
    pull_[sides_[k].line] += sides_[k].sign * (changes_[k] - multiplier[k] * sideResidual_[k]) / slack[k];
  for (int i = 0; i < qp_.lines(); ++i) rightSide_[i] = pull_[i] * (i < qp_.columns ? 1 : -diagonal[i]) - residual_[i];
  const double error = kkt_.solve(rightSide_, {looseness * tolerance_.columns, looseness * tolerance_.rows}, KNOB(STEPS, 8), move.point);

  for (size_t k = 0; k < sides_.size(); ++k) {
    const auto [i, sign, limit] = sides_[k];
    const double change = i < qp_.columns ? move.point[i] : -diagonal[i] * (pull_[i] + move.point[i]);
    move.slack[k] = sign * change + sideResidual_[k];
    move.multiplier[k] = (changes_[k] - multiplier[k] * move.slack[k]) / slack[k];
  }
  return error;
}

Method::Lengths Method::longestSteps(const Iterate& move) const {
  const auto longest = [](const Values& values, const Values& changes) {
    double fall = 1e-3;
    for (size_t k = 0; k < values.size(); ++k) fall = std::max(fall, -changes[k] / values[k]);
    return 1 / fall;
  };
  const double primal = longest(now_.slack, move.slack), dual = longest(now_.multiplier, move.multiplier);
  if (KNOB(SAME, 0) && qp_.original.isQuadratic()) return {std::min(primal, dual), std::min(primal, dual)};
  return {primal, dual};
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
  const int most = std::min(KNOB(GMAX, 3), KNOB(GMIN, 1) + kkt_.cost().work / (KNOB(GRATIO, 5) * solveWork));
  for (int round = 0; round < most && std::min(lengths.primal, lengths.dual) < KNOB(GSTEP, 0.8); ++round) {
    const auto longer = [](double length) { return std::min(1.0, 1.5 * length + 0.2); };
    const double primal = longer(lengths.primal), dual = longer(lengths.dual);
    for (size_t k = 0; k < sides_.size(); ++k) {
      const double product = (now_.slack[k] + primal * move_.slack[k]) * (now_.multiplier[k] + dual * move_.multiplier[k]);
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

Accuracy Method::step(const ParallelFor& parallel) {
  if (now_.point.empty()) {
    start(parallel);
  } else {
    setDiagonal();
    kkt_.factorize(parallel);
    for (size_t k = 0; k < sides_.size(); ++k) changes_[k] = -now_.slack[k] * now_.multiplier[k];
    double error = solveNewton(sides_.empty() ? 1 : KNOB(LOOSE, 100), move_);
    Lengths lengths = longestSteps(move_);
    const double mean = complementarityAfter(now_, {0, 0});
    if (!sides_.empty() && shortSteps_ >= KNOB(JAM, 1)) {
      moveInside();
      computeResiduals();
      return consider(now_.point);
    }
    if (!sides_.empty()) {
      const double target = mean * std::clamp(std::pow(complementarityAfter(move_, lengths) / mean, 3), KNOB(SIGMIN, 1e-6), 1.0);
      const double reach = std::min({1.0, lengths.primal, lengths.dual});
      const double trust = reach < KNOB(TRUST, 0.1) ? reach : 1;
      for (size_t k = 0; k < sides_.size(); ++k) changes_[k] += target - trust * move_.slack[k] * move_.multiplier[k];
      const double kept = 1 - KNOB(ETA, 1) * std::min(0.5, target / mean);
      for (double& r : residual_) r *= kept;
      for (double& r : sideResidual_) r *= kept;
      error = solveNewton(1, move_);
      lengths = correctCentrality(target, longestSteps(move_));
    }
    kkt_.balance(move_.point, tolerance_);

    const double share = KNOB(FRAC, 0.99);
    const double primal = std::min(1.0, share * lengths.primal), dual = std::min(1.0, share * lengths.dual);
    shortSteps_ = (KNOB(JAMMIN, 0) ? std::min(primal, dual) : std::sqrt(primal * dual)) < KNOB(JAMA, 0.1) ? shortSteps_ + 1 : std::min(0, shortSteps_ + 1);
    for (int i = 0; i < qp_.lines(); ++i) now_.point[i] += (i < qp_.columns ? primal : dual) * move_.point[i];
    for (size_t k = 0; k < sides_.size(); ++k)
      now_.slack[k] += primal * move_.slack[k], now_.multiplier[k] += dual * move_.multiplier[k];
    if (KNOB(TRACE, 0)) {
      const ByBlock r = kkt_.normsOf(residual_), s = kkt_.normsOf(now_.point);
      std::printf("  mu %.1e a %.3f %.3f err %.1e reg %.0e %.0e tol %.0e %.0e rd %.0e rp %.0e |x| %.0e |y| %.0e s%d f%d\n", mean, primal, dual, error, kkt_.regularization.columns, kkt_.regularization.rows, tolerance_.columns, tolerance_.rows, r.columns, r.rows, s.columns, s.rows, kkt_.solves, kkt_.factors);
      std::fflush(stdout);
    }
  }
  computeResiduals();
  return consider(now_.point);
}

}  // namespace incumbent::interior
