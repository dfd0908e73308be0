#include "interior/accuracy.h"

namespace incumbent::interior {
namespace {

/// What rounding may add to a sum, as a share of its terms.
constexpr double kRounding = 1e-15;

struct Ray {
  double gain = 0, violation = 0;

  double quality() const { return gain > 0 ? violation / gain : HUGE_VAL; }
};

}  // namespace

Assessor::Assessor(const ScaledQp& qp)
    : qp_(qp), costFloor_(costFloor(qp.original)), objectiveFloor_(objectiveUnit(qp.original)) {}

Accuracy Assessor::assess(Values& point) {
  const Csr& matrix = qp_.matrix;
  Accuracy found{0, 0, 0};
  Ray primalRay, dualRay;
  double slackness = 0, objective = 0;
  sums_.assign(qp_.columns, {});
  for (int i = 0; i < qp_.columns; ++i) {
    point[i] = std::clamp(point[i], qp_.lower[i], qp_.upper[i]);
    double sum = 0, size = 0;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int j = matrix.index[k];
      const double own = matrix.value[k] * point[j], mirrored = matrix.value[k] * point[i];
      sum += own, size += std::abs(own);
      sums_[j].curvature += mirrored, sums_[j].curvatureSize += std::abs(mirrored);
    }
    sums_[i] = {sum, size, 0, 0};
  }

  for (int i = qp_.columns; i < qp_.lines(); ++i) {
    const double limit = point[i] < 0 ? qp_.lower[i] : qp_.upper[i];
    if (std::isinf(limit)) point[i] = 0;
    double activity = 0, size = 0, weight = 0;
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int j = matrix.index[k];
      const double own = matrix.value[k] * point[j], price = -matrix.value[k] * point[i];
      activity += own, size += std::abs(own), weight += std::abs(matrix.value[k]) / qp_.factor[j];
      sums_[j].price += price, sums_[j].priceSize += std::abs(price);
    }
    const double nearest = std::clamp(activity, qp_.lower[i], qp_.upper[i]), one = qp_.factor[i];
    const double scale =
        std::min(std::max(std::min(1.0, one), std::abs(nearest)), 1e3 * std::max(one, weight));
    found.primal = std::max(found.primal, (std::abs(activity - nearest) - 10 * kRounding * size) / scale);
    if (std::isfinite(activity > 0 ? qp_.upper[i] : qp_.lower[i]))
      primalRay.violation = std::max(primalRay.violation, std::abs(activity));
    if (point[i] == 0) continue;
    slackness += std::abs(point[i]) * std::max(0.0, std::abs(activity - limit) - kRounding * size);
    dualRay.gain -= point[i] * limit;
  }

  for (int j = 0; j < qp_.columns; ++j) {
    const auto [curvature, curvatureSize, price, priceSize] = sums_[j];
    const double x = point[j], cost = qp_.cost[j], reduced = cost + curvature - price;
    const double net =
        std::max({costFloor_ * qp_.factor[j] / qp_.costUnit, std::abs(cost), std::abs(cost + curvature)});
    const double terms = std::max(priceSize, std::abs(cost) + curvatureSize),
                 scale = std::clamp(terms, net, 1e3 * net);
    const double size = std::max(0.0, std::abs(reduced) - std::min(kRounding * terms, 1e-9 * scale));
    const double share = std::abs(reduced) / scale;
    const double distance = reduced > 0 ? x - qp_.lower[j] : qp_.upper[j] - x;
    const bool isResidual = std::isinf(distance) || (share <= 1e-9 && distance > std::abs(x));
    if (isResidual) found.dual = std::max(found.dual, share);
    slackness += size * (isResidual ? std::abs(x) : distance);
    objective += x * (cost + curvature / 2);

    primalRay.gain -= cost * x;
    primalRay.violation = std::max({primalRay.violation, std::abs(curvature),
                                    std::isfinite(x > 0 ? qp_.upper[j] : qp_.lower[j]) ? std::abs(x) : 0});
    const double bound = price > 0 ? qp_.upper[j] : qp_.lower[j];
    std::isinf(bound) ? dualRay.violation = std::max(dualRay.violation, std::abs(price))
                      : dualRay.gain -= price * bound;
  }
  objective = qp_.offset + qp_.costUnit * objective;
  found.gap = qp_.costUnit * slackness / std::max(objectiveFloor_, std::abs(objective));
  found.objective = qp_.original.sign * objective;
  found.primalRay = primalRay.quality(), found.dualRay = dualRay.quality();
  return std::isfinite(objective + slackness) ? found : Accuracy{};
}

}  // namespace incumbent::interior
