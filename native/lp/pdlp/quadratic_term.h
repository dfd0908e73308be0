#pragma once

#include <optional>

#include "lp/pdlp/quadratic_passes.h"
#include "lp/triangle_pass.h"
#include "runtime/random.h"

namespace incumbent::pdlp {

/// The scaled Q on a back end. Its lower triangle is loaded as it is, by rows and by columns, so a product is
/// two sweeps. A diagonal Q needs none.
template <class Backend>
class QuadraticTerm {
 public:
  QuadraticTerm(Backend& backend, const LinearProblem& problem, const Scaling& scaling, const StopFlag& stop)
      : backend_(backend),
        columns_(problem.columns()),
        scale_(problem.sign * scaling.costScale / scaling.limitScale),
        gradient_(backend.template allocate<double>(columns_)),
        sizes_(backend.template allocate<double>(columns_)) {
    const CsrView& lower = problem.quadratic;
    std::vector<double> diagonal(columns_);
    size_t onDiagonal = 0;
    for (int j = 0; j < columns_; ++j) {
      const double* const entry = lower.diagonalEntry(j);
      if (!entry) continue;
      diagonal[j] = scale_ * square(scaling.multipliers.columns[j]) * *entry;
      ++onDiagonal;
    }
    if (onDiagonal < lower.value.size()) loadCoupled(lower, scaling, diagonal, stop);
    for (double& entry : diagonal) entry = std::max(0.0, entry);
    separable = backend_.adopt(std::move(diagonal));
  }

  bool isCoupled() const { return triangles_.has_value(); }
  size_t bytes() const { return isCoupled() ? triangles_->rows.bytes() + triangles_->columns.bytes() : 0; }

  /// Gives `base` plus the coupled part of Q times a vector. It lasts until the next call, as does a tangent.
  Vector multiply(const double* vector, Vector base = {}) {
    if (!isCoupled()) return base;
    multiplyByTriangles(backend_, *triangles_, {{}, base, {excess_, 0}, vector, scale_, gradient_});
    return {gradient_, 0};
  }

  /// The LP whose costs are the gradient at a point.
  ProblemView tangentAt(ProblemView problem, const double* x, TangentTotals* totals) {
    multiply(x);
    backend_.each(columns_, FormTangent{{}, problem, separable, x, isCoupled(), gradient_, sizes_}, totals);
    problem.cost = {gradient_, 0};
    return problem;
  }
  /// Of the terms of the last tangent's costs.
  Vector sizes() const { return {sizes_, 0}; }

  /// These need a coupled variable.
  void measureCurvature(const double* u, const double* d, CurvatureTotals* totals) {
    backend_.each(columns_, MeasureCurvature{{}, u, multiply(u).values, d, majorant}, totals);
  }
  void measureChange(const double* to, const double* from, CurvatureTotals* totals) {
    backend_.each(columns_, Combine{{}, to, from, nullptr, sizes_});
    measureCurvature(sizes_, sizes_, totals);
  }

  const double* separable = nullptr;
  /// This diagonal is at least the coupled part of Q, and so, as far as is known, is this share of it.
  const double* majorant = nullptr;
  double majorantShare = 1;

 private:
  /// Gershgorin's circles of the correlations give the majorant. It leaves only the separable part of
  /// `diagonal`.
  void loadCoupled(const CsrView& lower, const Scaling& scaling, std::vector<double>& diagonal,
                   const StopFlag& stop) {
    triangles_.emplace(backend_.load(lower, columns_, stop));
    [[maybe_unused]] const auto batch = backend_.batch();
    const double* const multipliers = backend_.mirror(scaling.multipliers.columns);
    std::vector<double> inverseRoots(columns_), sums[2] = {inverseRoots, inverseRoots}, excess(columns_),
                                                bound(columns_);
    for (int j = 0; j < columns_; ++j) inverseRoots[j] = diagonal[j] > 0 ? 1 / std::sqrt(diagonal[j]) : 0;
    backend_.upload(sizes_, inverseRoots);
    for (int half = 0; auto* triangle : {&triangles_->rows, &triangles_->columns}) {
      stop.throwIfRequested();
      backend_.rescale(*triangle, multipliers, multipliers);
      backend_.sweep(*triangle, sizes_, StoreProduct<Product::kSizes>{{}, gradient_});
      backend_.download(std::span(sums[half++]), gradient_);
    }
    for (int j = 0; j < columns_; ++j) {
      const double radius = std::abs(scale_) * (sums[0][j] + sums[1][j]) * inverseRoots[j] - 2;
      const bool isSeparable = radius < tuning::kLeastCoupling;
      excess[j] = isSeparable ? 2 * diagonal[j] : diagonal[j];
      if (!isSeparable) bound[j] = (1 + radius) * std::exchange(diagonal[j], 0);
    }
    excess_ = backend_.adopt(std::move(excess)), majorant = backend_.adopt(std::move(bound));
    estimateShare(std::move(inverseRoots), stop);
  }

  /// By power iteration. The circles are far too wide where the entries' signs are mixed.
  void estimateShare(std::vector<double> start, const StopFlag& stop) {
    for (int j = 0; j < columns_; ++j) start[j] *= fraction(mix(0, j)) - 0.5;
    backend_.upload(sizes_, std::move(start));
    for (int round = 0; round < tuning::kMajorantIterations; ++round) {
      stop.throwIfRequested();
      backend_.each(columns_, Combine{{}, multiply(sizes_).values, nullptr, majorant, sizes_});
    }
    CurvatureTotals* const totals = backend_.template allocate<CurvatureTotals>(1);
    measureCurvature(sizes_, sizes_, totals);
    const CurvatureTotals found = backend_.read(totals);
    if (found.own > 0) majorantShare = std::min(1.0, tuning::kMajorantMargin * found.own / found.majorized);
  }

  Backend& backend_;
  const int columns_;
  /// It is kept out of the triangles, whose entries may then fit floats.
  const double scale_;
  double *const gradient_, *const sizes_;
  std::optional<Matrices<typename Backend::Matrix>> triangles_;
  /// What the two triangles give of the diagonal, beyond its coupled part.
  const double* excess_ = nullptr;
};

}  // namespace incumbent::pdlp
