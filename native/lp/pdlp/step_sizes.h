// A step size for each column and each row, which follows how far it has been moving.
//
// For any positive weights u of the columns and v of the rows, the steps t = u / |A|ᵀv and s = v / |A|u keep
// ‖√S·A·√T‖ at most one (Schur's test), which is what PDHG needs to be stable. Equal weights give Pock and
// Chambolle's steps. Weights in proportion to the distances still to go minimize the bound on the error, and
// the distances of the last epochs stand in for those. A line that rests so gives its share to those that
// lag.
#pragma once

#include "lp/pdlp/step_maths.h"

namespace incumbent::pdlp {

/// Moves each weight towards the distance that its line has gone in the epoch.
struct UpdateWeights : Pass {
  const double *now, *before;
  double* weights;
  WeightUpdate update;

  HOST_DEVICE void apply(int i, double, Operands, Totals&) const {
    const double target = update.floor + update.scale * fabs(now[i] - before[i]);
    weights[i] += update.gain * (target - weights[i]);
  }
};

/// Over |A| times the other side's weights. Totals the epoch's squared distance, as the new steps measure it.
struct DeriveSteps : Pass {
  static constexpr Product kProduct = Product::kSizes;
  using Totals = SumTotal;
  const double *weights, *now, *before;
  float* steps;
  double stepIfEmpty = 1;

  HOST_DEVICE void apply(int i, double sizes, Operands, Totals& distance) const {
    const double step = sizes > 0 ? smaller(weights[i] / sizes, tuning::kLongestLineStep) : stepIfEmpty;
    steps[i] = static_cast<float>(step);
    distance.value += square(now[i] - before[i]) / step;
  }
};

}  // namespace incumbent::pdlp
