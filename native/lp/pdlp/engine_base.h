#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "lp/pdlp/engine.h"
#include "lp/pdlp/equilibrate.h"
#include "lp/pdlp/measure_passes.h"
#include "lp/pdlp/quadratic_term.h"
#include "runtime/profiler_range.h"

namespace incumbent::pdlp {

/// Holds the scaled problem on a back end, and measures the points that a step rule makes.
template <class Backend, class Interface = Engine>
class EngineBase : public Interface {
 public:
  const Scaling& scaling() const override { return scaling_; }

  Footprint footprint() const override {
    const auto bytesOf = [](size_t count, std::initializer_list<Vector> vectors) {
      // The iterate is read, written, and read by the other pass; the anchor and the step size are read.
      return count * (sizeof(float) + sizeof(double) * (4 + std::ranges::count_if(vectors, &Vector::values)));
    };
    return {backend_.peakBytes(),
            matrix_.bytes() + transposed_.bytes() + (quadratic_ ? quadratic_->bytes() : 0) +
                bytesOf(rows_, {problem_.limits.lower, problem_.limits.upper}) +
                bytesOf(columns_, {problem_.cost, problem_.bounds.lower, problem_.bounds.upper})};
  }

  PointStats start(std::vector<double> x, std::vector<double> y) override {
    [[maybe_unused]] const auto batch = backend_.batch();
    if (x.empty() && y.empty()) {
      backend_.each(columns_, NearestToZero{{}, problem_.bounds, point(0).x});
      backend_.each(rows_, Fill{{}, point(0).y, 0});
    } else {
      backend_.upload(point(0).x, std::move(x));
      backend_.upload(point(0).y, std::move(y));
    }
    copy(point(0), anchor_);
    measure(0);
    return statsOf(backend_.read(totals_), 0);
  }

  Violations violations(int which) override {
    [[maybe_unused]] const auto batch = backend_.batch();
    const Point at = point(which);
    backend_.sweep(matrix_, at.x, StoreProduct<Product::kSizes>{{}, scratch_.y});
    backend_.sweep(matrix_, at.x, WorstRow{{}, problem_, at.y, scratch_.y}, &totals_->worstRow);
    backend_.sweep(transposed_, at.y, StoreProduct<Product::kSizes>{{}, scratch_.x});
    WorstColumn ofColumns{{}, tangentAt(at.x, which), at.x, scratch_.x, costFloor_, problem_.cost, {}};
    if (quadratic_)
      ofColumns.costSizes = quadratic_->sizes(), ofColumns.separable = {quadratic_->separable, 0};
    backend_.sweep(transposed_, at.y, ofColumns, &totals_->worstColumn);
    const AllTotals totals = backend_.read(totals_);
    const WorstTotals &rows = totals.worstRow, &columns = totals.worstColumn;
    return {rows.violation, columns.violation, columns.unbounded, columns.infeasibility,
            (rows.bound + columns.bound - totals.tangents[which].curvature / 2) * scaling_.unit};
  }

  RayQuality screenRays(RaySource source) override {
    [[maybe_unused]] const auto batch = backend_.batch();
    const Point origin = source == RaySource::kSinceRestart ? anchor_ : Point{nullptr, nullptr};
    const auto [to, from] = source == RaySource::kLastStep ? lastStep() : std::pair(point(0), origin);
    backend_.each(columns_, FormPrimalRay{{}, problem_, {to.x, from.x}, scratch_.x}, &totals_->primalRay[0]);
    backend_.sweep(matrix_, scratch_.x, TestPrimalRay{{}, problem_}, &totals_->primalRay[1]);
    backend_.each(rows_, FormDualRay{{}, problem_, {to.y, from.y}, scratch_.y}, &totals_->dualRay[0]);
    backend_.sweep(transposed_, scratch_.y, TestDualRay{{}, problem_}, &totals_->dualRay[1]);
    if (quadratic_) quadratic_->tangentAt(problem_, scratch_.x, &totals_->alongRay);
    AllTotals totals = backend_.read(totals_);
    totals.primalRay[1].violation = larger(totals.primalRay[1].violation, totals.alongRay.largestProduct);
    const auto quality = [](const RayTotals(&ray)[2]) {
      const double gain = ray[0].gain + ray[1].gain;
      return gain > 0 ? ray[1].violation / gain : std::numeric_limits<double>::infinity();
    };
    return {quality(totals.primalRay), quality(totals.dualRay)};
  }

  void readPoint(int which, std::span<double> x, std::span<double> y) override {
    download(point(which), x, y);
  }
  void readRays(std::span<double> primal, std::span<double> dual) override {
    download(scratch_, primal, dual);
  }

 protected:
  /// Everything that passes add up, side by side, so that one read fetches it.
  struct AllTotals {
    SideTotals rows[2], columns[2];
    WorstTotals worstRow, worstColumn;
    RayTotals primalRay[2], dualRay[2];
    TangentTotals tangents[2], alongRay;
    struct {
      SumTotal primal, dual, interaction;
      CurvatureTotals curvature;
    } moves[2];  ///< Halpern: the epoch's first step, and the evaluated one.
  };

  EngineBase(const LinearProblem& problem, const Resources& resources, const Settings& settings,
             const StopFlag& stop)
      : backend_(resources, settings.backend, problem.matrix.value.size() + problem.quadratic.value.size()),
        rows_(problem.rows()),
        columns_(problem.columns()),
        matrices_(backend_.load(problem.matrix, columns_, stop)),
        anchor_(allocatePoint()),
        scratch_(allocatePoint()),
        problem_(scale(problem, stop)),
        totals_(backend_.template allocate<AllTotals>(1)),
        costFloor_(settings.costFloor) {
    if (problem.isQuadratic()) quadratic_.emplace(backend_, problem, scaling_, stop);
  }

  /// 0 is the current point; a rule may have a second.
  virtual Point point(int which) const = 0;
  /// The points after and before the last evaluated step, or its change and null.
  virtual std::pair<Point, Point> lastStep() const = 0;

  /// Returns whether graphs that hold the view are now out of date.
  bool write(ProblemView& view, ScaledVectors scaled) {
    const std::array changes{write(view.cost, std::move(scaled.cost), columns_),
                             write(view.bounds.lower, std::move(scaled.lower), columns_),
                             write(view.bounds.upper, std::move(scaled.upper), columns_),
                             write(view.limits.lower, std::move(scaled.rowLower), rows_),
                             write(view.limits.upper, std::move(scaled.rowUpper), rows_)};
    return std::ranges::count(changes, true) > 0;
  }

  Point allocatePoint() {
    return {backend_.template allocate<double>(columns_), backend_.template allocate<double>(rows_)};
  }

  void copy(Point from, Point to) {
    if (from.x == to.x && from.y == to.y) return;
    backend_.each(columns_, Copy<>{{}, from.x, to.x});
    backend_.each(rows_, Copy<>{{}, from.y, to.y});
  }

  template <class T>
  void store(T* destination, const T& value) {
    backend_.each(1, Store<T>{{}, destination, value});
  }

  /// The problem as an LP, which a quadratic one is near a point.
  ProblemView tangentAt(const double* x, int which) {
    return quadratic_ ? quadratic_->tangentAt(problem_, x, &totals_->tangents[which]) : problem_;
  }

  void measure(int which) {
    const Point at = point(which);
    backend_.sweep(matrix_, at.x, MeasureRows{{}, problem_, at.y, anchor_.y}, &totals_->rows[which]);
    backend_.sweep(transposed_, at.y, MeasureColumns{{}, tangentAt(at.x, which), at.x, anchor_.x},
                   &totals_->columns[which]);
  }

  PointStats statsOf(const AllTotals& totals, int which) const {
    const SideTotals &rows = totals.rows[which], &columns = totals.columns[which];
    const TangentTotals& tangent = totals.tangents[which];
    const double primal = columns.primalObjective - tangent.curvature / 2,
                 dual = rows.dualObjective + columns.dualObjective - tangent.curvature / 2;
    return {.primalResidual = std::sqrt(rows.residualSquared),
            .dualResidual = std::sqrt(columns.residualSquared),
            .primalObjective = primal * scaling_.unit,
            .dualObjective = dual * scaling_.unit,
            .scaledPrimalResidual = std::sqrt(rows.scaledResidualSquared),
            .scaledDualResidual = std::sqrt(columns.scaledResidualSquared),
            .scaledGap = std::abs(primal - dual),
            .primalDistance = std::sqrt(columns.distanceSquared),
            .dualDistance = std::sqrt(rows.distanceSquared),
            .productNorm = std::sqrt(tangent.productSquared)};
  }

  Backend backend_;  // Owns the memory behind every pointer below.
  const int rows_, columns_;
  Matrices<typename Backend::Matrix> matrices_;
  const typename Backend::Matrix &matrix_ = matrices_.rows, &transposed_ = matrices_.columns;
  const Point anchor_, scratch_;
  Scaling scaling_;
  ProblemView problem_;
  AllTotals* const totals_;
  double costFloor_;
  std::optional<QuadraticTerm<Backend>> quadratic_;

 private:
  ProblemView scale(const LinearProblem& problem, const StopFlag& stop) {
    const ProfilerRange range("scaling");
    Equilibration<Backend> equilibration(backend_, {matrices_.rows, rows_, anchor_.y, scratch_.y},
                                         {matrices_.columns, columns_, anchor_.x, scratch_.x}, stop);
    scaling_ = scalingOf(problem, equilibration.run());
    ProblemView view{
        {},           {}, {}, backend_.mirror(scaling_.columnFactor), backend_.mirror(scaling_.rowFactor),
        scaling_.unit};
    if (problem.isQuadratic()) view.cost.values = backend_.template allocate<double>(columns_);
    write(view, scaleVectors(problem, scaling_));
    return view;
  }

  /// Returns whether the `Vector` itself has changed, and not only the memory that it points to.
  bool write(Vector& vector, std::vector<double> values, int count) {
    const bool isUniform = std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end();
    const double first = values.empty() ? 0 : values.front();
    if (vector.values) {
      values.resize(count, first);
      backend_.upload(const_cast<double*>(vector.values), std::move(values));
      return false;
    }
    if (isUniform) return std::exchange(vector.uniform, first) != first;
    vector = {backend_.adopt(std::move(values)), 0};
    return true;
  }

  void download(Point from, std::span<double> x, std::span<double> y) {
    backend_.download(x, from.x);
    backend_.download(y, from.y);
  }
};

}  // namespace incumbent::pdlp
