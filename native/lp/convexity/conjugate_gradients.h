#pragma once

#include "lp/convexity/search.h"
#include "lp/triangle_pass.h"
#include "runtime/random.h"

namespace incumbent::convexity {

/// to = keeps · to + takes · from. It totals the product of the result with `other`.
struct Blend : Pass {
  using Totals = SumTotal;
  double* to;
  const double *from, *other;
  double keeps, takes;

  HOST_DEVICE void apply(int j, double, Operands, Totals& totals) const {
    to[j] = keeps * to[j] + takes * from[j];
    totals.value += to[j] * other[j];
  }
};

template <class Backend>
class ConjugateGradients final : public Search {
 public:
  ConjugateGradients(const CsrView& lower, std::vector<double> diagonal, const Resources& resources,
                     int threads, const StopFlag& stop)
      : backend_(resources, {threads, false}, lower.value.size()),
        size_(lower.rows()),
        triangles_(backend_.load(lower, size_, stop)) {
    [[maybe_unused]] const auto batch = backend_.batch();
    for (double** vector : {&residual_, &direction_, &product_})
      *vector = backend_.template allocate<double>(size_);
    total_ = backend_.template allocate<SumTotal>(1);
    // Rescaling also chooses the layouts.
    backend_.upload(product_, std::vector(size_, 1.0));
    for (auto* triangle : {&triangles_.rows, &triangles_.columns})
      backend_.rescale(*triangle, product_, product_);
    for (double& entry : diagonal) entry = -entry;
    excess_ = backend_.adopt(std::move(diagonal));
    std::vector<double> start(size_);
    for (int j = 0; j < size_; ++j) start[j] = std::sqrt(12) * (fraction(mix(0, j)) - 0.5);
    backend_.upload(residual_, std::move(start));
    squared_ = blend({{}, direction_, residual_, residual_, 0, 1});
  }

  bool iterate() override {
    [[maybe_unused]] const auto batch = backend_.batch();
    multiplyByTriangles(backend_, triangles_, AddTriangle{{}, {}, {excess_, 0}, direction_, 1, product_});
    const double curvature = blend({{}, product_, product_, direction_, 1, 0}), before = squared_;
    if (curvature <= 0) return false;
    squared_ = blend({{}, residual_, product_, residual_, 1, -before / curvature});
    backend_.each(size_, Blend{{}, direction_, residual_, residual_, squared_ / before, 1}, total_);
    inverseSquares_ += 1 / squared_;
    return true;
  }

  std::vector<double> direction() override {
    std::vector<double> values(size_);
    backend_.download(std::span(values), direction_);
    return values;
  }

  // Cullum and Greenbaum, 1996.
  double leastResidual() const override { return 1 / std::sqrt(inverseSquares_); }

 private:
  double blend(const Blend& pass) {
    backend_.each(size_, pass, total_);
    return backend_.read(total_).value;
  }

  Backend backend_;
  const int size_;
  Matrices<typename Backend::Matrix> triangles_;
  const double* excess_ = nullptr;
  double *residual_ = nullptr, *direction_ = nullptr, *product_ = nullptr;
  SumTotal* total_ = nullptr;
  double squared_ = 0, inverseSquares_ = 0;
};

}  // namespace incumbent::convexity
