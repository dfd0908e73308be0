#include "tree/incumbent.h"

#include "lp/check/point.h"
#include "tree/tuning.h"

namespace incumbent::tree {

Incumbent::Incumbent(const LinearProblem& original, const Presolver& presolver, Accuracy accuracy)
    : original_(original),
      presolver_(presolver),
      accuracy_(accuracy),
      unit_(original.isQuadratic() ? tuning::kQuadraticUnit * objectiveUnit(original) : 1),
      value_(accuracy.cutoff) {}

void Incumbent::follow(const Model& model) {
  offset_ = model.offset;
  step_ = objectiveStep(model);
  if (value_ < HUGE_VAL) setLimits();
}

void Incumbent::setLimits() {
  const double value = value_ - offset_;
  const double gap = std::max(
      {accuracy_.absoluteGap, accuracy_.relativeGap * std::abs(value_), tuning::kLeastGap * std::abs(value)});
  const double rounding = tuning::kRoundingError * (std::abs(value_) + std::abs(offset_));
  double cutoff = value - std::clamp(gap, 1e-9 * unit_, 1e-7 * std::max(unit_, std::abs(value_))) / 2;
  // The point may lean on the tolerance, or miss what presolve made whole, so its value need not be a
  // multiple.
  if (step_ > 1e6 * rounding)
    cutoff = std::min(cutoff, step_ * (std::ceil((cutoff - rounding) / step_ - 1e-4) - 1 + 1e-4));
  cutoff_ = cutoff;
  limit_ = std::min(cutoff, value - gap);
  if (!best_.empty()) guide_ = presolver_.project(best_);
}

bool Incumbent::keep(std::vector<double> x, bool isOwn) {
  const PointCheck check = checkPoint(original_, {}, x, accuracy_.tolerance);
  if (check.worst || !std::isfinite(check.objective)) return false;
  const std::lock_guard lock(mutex_);
  if (original_.sign * check.objective >= value_) return true;
  value_ = original_.sign * check.objective;
  best_ = std::move(x);
  isNew_ = isOwn;
  setLimits();
  return true;
}

bool Incumbent::offer(std::vector<double> x) { return keep(presolver_.restore(std::move(x)), true); }

void Incumbent::adopt(std::vector<double> x) { keep(std::move(x), false); }

double Incumbent::roundedUp(double bound) const {
  if (!(step_ > 0 && std::abs(bound) < 1e8 * step_)) return bound;
  return std::max(bound, step_ * std::ceil(bound / step_ - 1e-4));
}

double Incumbent::scale(double value) const {
  return std::max({std::abs(value + offset_), step_, 1e-2 * unit_});
}

void Incumbent::discard(double bound) {
  if (bound > cutoff()) return;
  const std::lock_guard lock(mutex_);
  discarded_ = std::min(discarded_, bound + offset_);
}

double Incumbent::wholeBound(double open) const {
  const std::lock_guard lock(mutex_);
  // Whatever the cutoff removed lies above it, and so at the next multiple if there is a step.
  const double aboveCutoff = step_ > 0 ? roundedUp(cutoff() + 2e-4 * step_) : cutoff();
  const bool isStepUsed = aboveCutoff - cutoff() > step_ / 2;
  return std::min({value_, discarded_, offset_ + std::min(open, isStepUsed ? aboveCutoff : cutoff())});
}

std::vector<double> Incumbent::guide() const {
  const std::lock_guard lock(mutex_);
  return guide_;
}

}  // namespace incumbent::tree
