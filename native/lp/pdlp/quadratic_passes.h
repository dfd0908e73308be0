// The passes that a quadratic objective adds.
//
// A variable that is in no product with another is separable, and the primal step takes its square exactly.
// For the coupled ones, write Q = FᵀF and ½‖Fx‖² = max over v of vᵀFx − ½‖v‖². That makes F one more block of
// rows, whose duals PDHG steps with a size σ. They stay of the form v = Fw, so F is never needed:
//   w ← (w + σx̄) / (1 + σ),  and the primal step sees the costs c + Qw.
// It is stable if each column's inverse step grows by σ times a diagonal that is at least Q, the majorant.
#pragma once

#include "lp/pdlp/halpern_passes.h"

namespace incumbent::pdlp {

/// Over Aᵀy. `linear.cost` has the coupled part of the gradient, and is never uniform: with one more choice,
/// the loop would not be vectorized.
template <bool kMajor>
struct QuadraticPrimal : Pass {
  using Totals = typename HalpernPrimal<kMajor>::Totals;
  struct Operands {
    typename HalpernPrimal<kMajor>::Operands linear;
    double separable, majorant, w;
  };
  HalpernPrimal<kMajor> linear;
  const double* separable;
  /// Null if no variable is coupled.
  const double* majorant;
  double *w, *wMove;
  double sigma = 0, majorantShare = 0;

  HOST_DEVICE void begin() {
    linear.begin();
    sigma = linear.control->curvatureSigma, majorantShare = linear.control->majorantShare;
  }
  HOST_DEVICE void publish() const { linear.publish(); }
  HOST_DEVICE Operands load(int j) const {
    Operands in{
        {linear.reflected[j], linear.anchor[j], linear.cost.values[j], linear.bounds[j], linear.steps[j]},
        separable[j],
        0,
        0};
    if (majorant) in.majorant = majorant[j], in.w = w[j];
    return in;
  }
  HOST_DEVICE void apply(int j, double product, const Operands& in, [[maybe_unused]] Totals& totals) const {
    const double anchor = in.linear.anchor, x = anchor + linear.blend * (in.linear.reflected - anchor);
    const double tau = linear.tau * in.linear.step;
    const double next =
        primalStep(x, in.linear.cost + in.separable * x - product,
                   tau / (1 + tau * (in.separable + majorantShare * in.majorant)), in.linear.bounds);
    linear.reflected[j] = 2 * next - x;
    if (majorant) {
      // Like a dual, it takes the next blend.
      const double change = 2 * sigma / (1 + sigma) * (2 * next - x - in.w);
      w[j] = anchor + 1 / (2 - linear.blend) * (in.w + change - anchor);
      if constexpr (kMajor) wMove[j] = change;
    }
    if constexpr (kMajor) {
      linear.projected[j] = next;
      linear.move[j] = 2 * (next - x);
      totals.value += square(2 * (next - x)) / in.linear.step;
    }
  }
};

/// For a direction u of which Qu is known, and another direction d: uᵀQu, dᵀQu, and d under the majorant.
struct CurvatureTotals {
  static constexpr int kSums = 3;
  double own, mixed, majorized;
};

struct MeasureCurvature : Pass {
  using Totals = CurvatureTotals;
  const double *u, *product, *d, *majorant;

  HOST_DEVICE void apply(int j, double, Operands, Totals& totals) const {
    totals.own += u[j] * product[j], totals.mixed += d[j] * product[j],
        totals.majorized += majorant[j] * square(d[j]);
  }
};

/// to = (a − b) / divisor, which is zero where that is. Either of the last two may be absent.
struct Combine : Pass {
  const double *a, *b, *divisor;
  double* to;

  HOST_DEVICE void apply(int j, double, Operands, Totals&) const {
    const double difference = b ? a[j] - b[j] : a[j];
    to[j] = !divisor ? difference : divisor[j] > 0 ? difference / divisor[j] : 0;
  }
};

/// xᵀQx, the squared norm of Qx in the problem's units, and its largest entry in scaled ones.
struct TangentTotals {
  static constexpr int kSums = 2;
  double curvature, productSquared, largestProduct;
};

/// Turns the coupled part of Qx into the whole gradient, and gives the size of its terms.
struct FormTangent : Pass {
  using Totals = TangentTotals;
  ProblemView problem;
  const double *separable, *x;
  bool isCoupled;
  double *gradient, *sizes;

  HOST_DEVICE void apply(int j, double, Operands, Totals& totals) const {
    const double product = (isCoupled ? gradient[j] : 0) + separable[j] * x[j];
    gradient[j] = problem.cost[j] + product, sizes[j] = fabs(problem.cost[j]) + fabs(product);
    totals.curvature += product * x[j];
    totals.productSquared += square(product * problem.columnFactor[j] * problem.unit);
    totals.largestProduct = larger(totals.largestProduct, fabs(product));
  }
};

}  // namespace incumbent::pdlp
