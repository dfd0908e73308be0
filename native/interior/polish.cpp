// An interior point is never on a limit, so no weight of its portfolio is zero. The point that has the right
// limits exactly is found by one more system, and a wrong guess is mended as in the primal-dual active-set
// method (Hintermüller, Ito and Kunisch, 2002).
#include <utility>

#include "interior/method.h"
#include "interior/tuning.h"

namespace incumbent::interior {
namespace {

/// On the diagonal, it keeps a line's entry of the point as it is.
constexpr double kHeld = 1e40;

}  // namespace

Accuracy Method::polish(int rounds, const ParallelFor& parallel) {
  const int lines = qp_.lines();
  // By line: 1 on its lower limit, -1 on its upper, and 0 on neither.
  std::vector<int8_t> active(lines);
  for (int i = qp_.columns; i < lines; ++i) active[i] = qp_.isEquality(i);
  // Whichever of a slack and its multiplier is falling faster is taken to vanish (El-Bakry, Tapia and Zhang,
  // 1994).
  for (size_t k = 0; k < sides_.size(); ++k) {
    const bool isActive = move_.slack[k] / now_.slack[k] < move_.multiplier[k] / now_.multiplier[k];
    const auto [i, sign, limit] = sides_[k];
    if (isActive && now_.slack[k] < (qp_.upper[i] - qp_.lower[i]) / 2) active[i] = static_cast<int8_t>(sign);
  }

  const ByBlock regularization = kkt_.regularization, size = kkt_.normsOf(now_.point);
  const ByBlock tolerance{1e-15 * (size.rows + 1e-3), 1e-15 * (size.columns + 1e-3)};
  Values point = now_.point, product, change;
  Accuracy best;
  for (int round = 0, earlierFaults = lines + 1; round < rounds; ++round) {
    const auto limitOf = [&](int i) { return active[i] > 0 ? qp_.lower[i] : qp_.upper[i]; };
    for (int i = 0; i < lines; ++i) {
      const bool isColumn = i < qp_.columns, isHeld = isColumn == (active[i] != 0);
      kkt_.diagonal[i] = !isHeld ? 0 : isColumn ? kHeld : -kHeld;
      if (isHeld) point[i] = isColumn ? limitOf(i) : 0;
    }
    qp_.multiply(point, product);
    for (int i = 0; i < lines; ++i)
      rightSide_[i] = kkt_.diagonal[i] != 0 ? 0 : (i < qp_.columns ? -qp_.cost[i] : limitOf(i)) - product[i];
    kkt_.regularization = {tuning::kFirstRegularization, tuning::kFirstRegularization};
    kkt_.factorize(parallel);
    kkt_.solve(rightSide_, tolerance, tuning::kMostSolves, change);
    for (int i = 0; i < lines; ++i) point[i] += kkt_.diagonal[i] != 0 ? 0 : change[i];
    const Accuracy accuracy = consider(point, true);
    if (accuracy.error() < best.error()) best = accuracy;

    qp_.multiply(point, product);
    int faults = 0;
    for (int i = 0; i < lines; ++i) {
      if (qp_.isEquality(i)) continue;
      const double value = i < qp_.columns ? point[i] : product[i];
      const double multiplier = i < qp_.columns ? product[i] + qp_.cost[i] : -point[i];
      const int next =
          active[i] ? (active[i] * multiplier < -tolerance.columns ? 0 : active[i])
                    : (value < qp_.lower[i] - tolerance.rows) - (value > qp_.upper[i] + tolerance.rows);
      faults += std::exchange(active[i], next) != next;
    }
    if (accuracy.error() < tuning::kPolishedError || faults == 0 ||
        faults >= std::exchange(earlierFaults, faults))
      break;
  }
  kkt_.regularization = regularization;
  return best;
}

}  // namespace incumbent::interior
