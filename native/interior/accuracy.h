#pragma once

#include <algorithm>
#include <cmath>

#include "interior/scaled_qp.h"

namespace incumbent::interior {

/// How near a point is to passing the checks of lp/check/, whose relative measures these follow.
struct Accuracy {
  double primal = HUGE_VAL, dual = HUGE_VAL, gap = HUGE_VAL;
  double objective = 0;  ///< In the problem's own terms.
  /// The violation over the gain of each side of the point, taken as a ray.
  double primalRay = HUGE_VAL, dualRay = HUGE_VAL;

  double error() const { return std::max({primal, dual, gap}); }
};

class Assessor {
 public:
  explicit Assessor(const ScaledQp& qp);

  /// First moves x into its bounds, and drops the duals that lean on an infinite limit.
  Accuracy assess(Values& point);

 private:
  struct ColumnSums {
    double curvature, curvatureSize, price, priceSize;
  };

  const ScaledQp& qp_;
  const double costFloor_, objectiveFloor_;
  std::vector<ColumnSums> sums_;
};

}  // namespace incumbent::interior
