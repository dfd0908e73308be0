// Reflected Halpern PDHG with fixed steps (Lu, Peng and Yang, "cuPDLPx", 2025):
//   ẑ = PDHG(z),  z̄ = 2ẑ − z,  z ← z₀ + (k+1)/(k+2) · (z̄ − z₀).
// A minor step is two sweeps and keeps only what the next step needs. A major step also keeps ẑ, which is
// the point to evaluate, and Δ = z̄ − z.
#pragma once

#include "lp/pdlp/step_maths.h"

namespace incumbent::pdlp {

/// Each pass reads one blend and writes the other, so a replayed step counts itself without a race.
struct HalpernControl {
  double tau, sigma, age, primalBlend, dualBlend;
  /// For a quadratic objective: σ, and the multiple of the majorant that it adds to the inverse steps.
  double curvatureSigma = 0, majorantShare = 0;
};

/// Over Aᵀy. The iterate x is never stored: it is rebuilt from x̄, which the dual pass needs anyway.
template <bool kMajor>
struct HalpernPrimal : Pass {
  using Totals = std::conditional_t<kMajor, SumTotal, Pass::Totals>;
  struct Operands {
    double reflected, anchor, cost;
    Interval bounds;
    float step;
  };
  Vector cost;
  Intervals bounds;
  const float* steps;
  const double* anchor;
  double *reflected, *projected, *move;
  HalpernControl* control;
  double tau = 0, blend = 0;

  HOST_DEVICE void begin() {
    tau = control->tau;
    blend = control->primalBlend;
  }
  HOST_DEVICE void publish() const {
    const double age = ++control->age;
    control->dualBlend = age / (age + 1);
  }
  HOST_DEVICE Operands load(int j) const { return {reflected[j], anchor[j], cost[j], bounds[j], steps[j]}; }
  HOST_DEVICE void apply(int j, double product, const Operands& in, [[maybe_unused]] Totals& totals) const {
    const double x = in.anchor + blend * (in.reflected - in.anchor);
    const double next = primalStep(x, in.cost - product, tau * in.step, in.bounds);
    reflected[j] = 2 * next - x;
    if constexpr (kMajor) {
      projected[j] = next;
      move[j] = 2 * (next - x);
      totals.value += square(2 * (next - x)) / in.step;
    }
  }
};

/// Over Ax̄.
template <bool kMajor>
struct HalpernDual : Pass {
  using Totals = std::conditional_t<kMajor, SumTotal, Pass::Totals>;
  struct Operands {
    double y, anchor;
    Interval limits;
    float step;
  };
  Intervals limits;
  const float* steps;
  const double* anchor;
  double *y, *projected, *move;
  HalpernControl* control;
  double sigma = 0, blend = 0;

  HOST_DEVICE void begin() {
    sigma = control->sigma;
    blend = control->dualBlend;
  }
  HOST_DEVICE void publish() const { control->primalBlend = blend; }
  HOST_DEVICE Operands load(int i) const { return {y[i], anchor[i], limits[i], steps[i]}; }
  HOST_DEVICE void apply(int i, double activity, const Operands& in, [[maybe_unused]] Totals& totals) const {
    const double next = dualStep(in.y, activity, sigma * in.step, in.limits);
    y[i] = in.anchor + blend * (2 * next - in.y - in.anchor);
    if constexpr (kMajor) {
      projected[i] = next;
      move[i] = 2 * (next - in.y);
      totals.value += square(2 * (next - in.y)) / in.step;
    }
  }
};

/// Over AΔx.
struct Interaction : Pass {
  using Totals = SumTotal;
  const double* dualMove;

  HOST_DEVICE void apply(int i, double product, Operands, Totals& totals) const {
    totals.value += dualMove[i] * product;
  }
};

}  // namespace incumbent::pdlp
