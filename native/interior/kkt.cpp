#include "interior/kkt.h"

#include <utility>

#include "factor/dense.h"
#include "interior/tuning.h"

namespace incumbent::interior {
namespace {

double dot(const Values& a, const Values& b) {
  return factor::dot(a.data(), b.data(), static_cast<int>(a.size()));
}

void addMultiple(Values& to, double multiple, const Values& values) {
  for (size_t i = 0; i < to.size(); ++i) to[i] += multiple * values[i];
}

}  // namespace

Kkt::Kkt(const ScaledQp& qp, factor::Structure structure, const StopFlag& stop)
    : diagonal(qp.lines()),
      regularization{tuning::kFirstRegularization, tuning::kFirstRegularization},
      qp_(qp),
      stop_(stop),
      ldl_(std::move(structure)),
      leastProduct_(tuning::kLeastRegularizationProduct),
      shift_(qp.lines()),
      weights_(qp.lines()),
      residual_(qp.lines()) {}

ByBlock Kkt::normsOf(const Values& values) const {
  const double* const rows = values.data() + qp_.columns;
  return {std::sqrt(factor::dot(values.data(), values.data(), qp_.columns)),
          std::sqrt(factor::dot(rows, rows, qp_.lines() - qp_.columns))};
}

void Kkt::factorize(const ParallelFor& parallel) {
  for (int attempt = 0;; ++attempt) {
    for (int i = 0; i < qp_.lines(); ++i)
      shift_[i] = diagonal[i] + (i < qp_.columns ? regularization.columns : -regularization.rows);
    if (ldl_.factorize(qp_.matrix.value, shift_, qp_.columns, parallel, stop_) == 0 ||
        attempt == tuning::kMostRefactorizations)
      return;
    regularization.columns *= tuning::kRegularizationRise, regularization.rows *= tuning::kRegularizationRise;
    leastProduct_ = regularization.columns * regularization.rows;
  }
}

// Generalized conjugate residuals (Eisenstat, Elman and Schultz, 1983), in the norm that the tolerances set.
void Kkt::solve(const Values& rightSide, ByBlock tolerance, int mostSteps, Values& solution) {
  const int lines = qp_.lines();
  for (int i = 0; i < lines; ++i) {
    weights_[i] =
        1 / ((i < qp_.columns ? tolerance.columns : tolerance.rows) + 1e-14 * std::abs(rightSide[i]));
    residual_[i] = rightSide[i] * weights_[i];
  }
  if (std::ssize(directions_) < mostSteps) directions_.resize(mostSteps), images_.resize(mostSteps);
  const auto precondition = [&](Values& direction, Values& image) {
    stop_.throwIfRequested();
    direction.resize(lines);
    for (int i = 0; i < lines; ++i) direction[i] = residual_[i] / weights_[i];
    ldl_.solve(direction);
    qp_.multiply(direction, image);
    for (int i = 0; i < lines; ++i) image[i] = (image[i] + diagonal[i] * direction[i]) * weights_[i];
  };
  // The regularized solution is a proximal step, which is safe to take whatever its residual.
  precondition(solution, images_[0]);
  addMultiple(residual_, -1, images_[0]);
  double error = std::sqrt(dot(residual_, residual_));
  for (int step = 0, slow = 0; step + 1 < mostSteps && error > 1 && slow < 2; ++step) {
    Values &direction = directions_[step], &image = images_[step];
    precondition(direction, image);
    for (int earlier = 0; earlier < step; ++earlier) {
      const double overlap = dot(image, images_[earlier]);
      addMultiple(image, -overlap, images_[earlier]), addMultiple(direction, -overlap, directions_[earlier]);
    }
    const double inverse = 1 / std::sqrt(dot(image, image));
    if (!(inverse < HUGE_VAL)) break;
    for (int i = 0; i < lines; ++i) image[i] *= inverse, direction[i] *= inverse;
    const double length = dot(image, residual_);
    // A step that gains next to nothing may be a long one along a null vector.
    if (!(std::abs(length) > 0.05 * error)) break;
    addMultiple(solution, length, direction), addMultiple(residual_, -length, image);
    const double before = std::exchange(error, std::sqrt(dot(residual_, residual_)));
    slow = error > tuning::kSlowSolve * before ? slow + 1 : 0;
  }
}

void Kkt::balance(const Values& solution, ByBlock tolerance) {
  const ByBlock size = normsOf(solution);
  const auto wanted = [](double now, double allowed) {
    return std::clamp(std::clamp(tuning::kRegularizationShare * allowed, now / tuning::kRegularizationFall,
                                 now * tuning::kRegularizationRise),
                      tuning::kLeastRegularization, tuning::kMostRegularization);
  };
  ByBlock next{wanted(regularization.columns, tolerance.columns / size.columns),
               wanted(regularization.rows, tolerance.rows / size.rows)};
  const double lack = std::sqrt(std::max(1.0, leastProduct_ / (next.columns * next.rows)));
  if (std::isfinite(next.columns + next.rows)) regularization = {lack * next.columns, lack * next.rows};
  leastProduct_ = std::max(tuning::kLeastRegularizationProduct, leastProduct_ / tuning::kFailureDecay);
}

}  // namespace incumbent::interior
