#pragma once

#include "lp/pdlp/engine_base.h"
#include "lp/pdlp/halpern_passes.h"
#include "lp/pdlp/step_sizes.h"
#include "lp/pdlp/working_set.h"
#include "runtime/errors.h"

namespace incumbent::pdlp {

template <class Backend>
class HalpernEngine final : public EngineBase<Backend, FixedStepEngine> {
  using Base = EngineBase<Backend, FixedStepEngine>;
  using Base::anchor_, Base::backend_, Base::columns_, Base::matrix_, Base::problem_, Base::quadratic_,
      Base::rows_, Base::scratch_, Base::totals_, Base::transposed_;

 public:
  HalpernEngine(const LinearProblem& problem, const Resources& resources, const Settings& settings,
                const StopFlag& stop)
      : Base(problem, resources, settings, stop),
        unscaled_(problem.matrix),
        parallel_{resources.threadPool(), settings.backend.threads},
        live_(this->allocatePoint()),
        projected_(this->allocatePoint()),
        move_(this->allocatePoint()),
        weights_(this->allocatePoint()),
        rowSteps_(backend_.template allocate<float>(rows_)),
        status_(backend_.template allocate<uint8_t>(columns_)),
        all_{&this->matrices_, columns_,        problem_.cost,
             problem_.bounds,  problem_.limits, backend_.template allocate<float>(columns_),
             anchor_.x,        live_.x,         projected_.x,
             move_.x},
        scalars_(backend_.template allocate<Scalars>(1)) {
    if (!isCoupled()) return;
    for (double** vector : {&w_, &wMove_}) *vector = backend_.template allocate<double>(columns_);
  }

  int stepsPerGraph() const override { return backend_.stepsPerGraph(); }

  PointStats start(std::vector<double> x, std::vector<double> y) override {
    const PointStats stats = Base::start(std::move(x), std::move(y));
    widen();
    [[maybe_unused]] const auto batch = backend_.batch();
    if (!hasWeights_) {
      backend_.each(columns_, Fill{{}, weights_.x, 1});
      backend_.each(rows_, Fill{{}, weights_.y, 1});
    }
    deriveSteps();
    return stats;
  }

  bool reload(const LinearProblem& problem, const Resources& resources, const Settings& settings) override {
    Scaling& scaling = this->scaling_;
    ScaledVectors scaled = scaleVectors(problem, scaling);
    // Each scale was 1 / (1 + its norm), so that this sum was 1.
    const auto suits = [](double norm, double scale) {
      return fabs(std::log(norm + scale)) <= std::log(tuning::kMostDrift);
    };
    if (!suits(scaling.limitNorm, scaling.limitScale) || !suits(scaling.costNorm, scaling.costScale))
      return false;
    unscaled_ = problem.matrix;
    parallel_ = {resources.threadPool(), settings.backend.threads};
    backend_.usePool(parallel_.pool);
    backend_.limitThreads(parallel_.threads);
    this->costFloor_ = settings.costFloor;
    [[maybe_unused]] const auto batch = backend_.batch();
    if (this->write(problem_, std::move(scaled))) ++generation_;
    all_.cost = problem_.cost, all_.bounds = problem_.bounds, all_.limits = problem_.limits;
    earlierGraphs_ = backend_.graphStats();
    return hasWeights_ = true;
  }

  StepReport step(const StepRequest& request, const StopFlag& stop) override {
    if (request.threads) backend_.limitThreads(parallel_.threads = *request.threads);
    [[maybe_unused]] const auto batch = backend_.batch();
    backend_.bake(generation_, stepsPerGraph());
    int left = request.iterations;
    if (request.restart) {
      restart(*request.restart);
      majorStep(kFirstMove);
      --left;
    }
    const bool endsOnFirstStep = left == 0 && request.restart;
    if (left > 0) minorSteps(request.evaluate ? left - 1 : left, stop);
    if (request.evaluate) endsOnFirstStep ? this->measure(0) : evaluatedStep();

    const auto totals = backend_.read(totals_);
    const auto moveOf = [&](int which) {
      const auto& move = totals.moves[which];
      const auto [own, mixed, majorized] = move.curvature;
      return Move{
          move.primal.value, move.dual.value, move.interaction.value,
          control_.majorantShare * majorized + (isCoupled() ? own / control_.curvatureSigma - 2 * mixed : 0)};
    };
    StepReport report;
    if (request.restart) report.firstMove = moveOf(kFirstMove);
    if (request.evaluate) {
      report.points.push_back(this->statsOf(totals, 0));
      report.lastMove = moveOf(endsOnFirstStep ? kFirstMove : kLastMove);
    }
    const GraphStats graphs = backend_.graphStats();
    report.graphs = {graphs.captures - earlierGraphs_.captures, graphs.replays - earlierGraphs_.replays,
                     graphs.fallbacks - earlierGraphs_.fallbacks};
    return report;
  }

  Balance rebalance(const Rebalancing& request) override {
    [[maybe_unused]] const auto batch = backend_.batch();
    backend_.each(columns_, UpdateWeights{{}, projected_.x, anchor_.x, weights_.x, request.columns});
    backend_.each(rows_, UpdateWeights{{}, projected_.y, anchor_.y, weights_.y, request.rows});
    deriveSteps();
    if (quadratic_) return balanceOfQuadratic();
    backend_.sweep(
        transposed_, projected_.y,
        ScreenColumns{{}, problem_, projected_.x, anchor_.x, weights_.x, all_.steps, status_, request.reach},
        &scalars_->balance.screening);
    const auto [primal, dual, screening] = backend_.read(&scalars_->balance);
    const double leftOut = screening.leftOutResidualSquared;
    return {std::sqrt(primal.value), std::sqrt(dual.value), screening.needed,
            leftOut > 0 ? std::sqrt(leftOut / screening.residualSquared) : 0};
  }

  size_t narrow(const StopFlag& stop) override try {
    const ProfilerRange range("working set");
    workingSet_.reset();
    ++generation_;
    const bool hasActivity = leaveOutResting();
    const std::vector<int32_t> kept = keptColumns();
    const Csr matrix = scaledColumns(unscaled_, this->scaling_.multipliers, kept, parallel_);
    if (matrix.value.empty()) return widen(), unscaled_.value.size();
    workingSet_.emplace(backend_, kept, matrix.view(), stop);
    [[maybe_unused]] const auto batch = backend_.batch();
    workingSet_->complete(all_, hasActivity ? scratch_.x : nullptr);
    return matrix.value.size();
  } catch (const DeviceError& error) {
    if (!error.isOutOfMemory) throw;
    return widen(), unscaled_.value.size();  // The whole matrix is there already, and only slower.
  }

  void widen() override {
    if (workingSet_) ++generation_;
    workingSet_.reset();
    [[maybe_unused]] const auto batch = backend_.batch();
    backend_.each(columns_, ClearStatus{{}, status_});
  }

  void save() override {
    [[maybe_unused]] const auto batch = backend_.batch();
    if (!saved_) saved_ = {this->allocatePoint(), this->allocatePoint(), this->allocatePoint()};
    this->copy(projected_, saved_->point);
    this->copy(projected_, saved_->polished);
    this->copy(weights_, saved_->weights);
  }

  PointStats restore(std::optional<Side> kept) override {
    const Saved& saved = saved_.value();
    [[maybe_unused]] const auto batch = backend_.batch();
    if (kept == Side::kPrimal) backend_.each(columns_, Copy<>{{}, projected_.x, saved.polished.x});
    if (kept == Side::kDual) backend_.each(rows_, Copy<>{{}, projected_.y, saved.polished.y});
    this->copy(saved.point, projected_);
    this->copy(saved.weights, weights_);
    deriveSteps();
    this->measure(1);
    return this->statsOf(backend_.read(totals_), 1);
  }

 private:
  static constexpr Slot kMinorSlot = Slot::kPing, kMajorSlot = Slot::kPong;
  static constexpr int kFirstMove = 0, kLastMove = 1;

  struct Scalars {
    HalpernControl control;
    struct {
      SumTotal primal, dual;
      ScreeningTotals screening;
    } balance;
    MaximumTotal largestLeftOut;
    CurvatureTotals ofEpoch;
  };
  struct Saved {
    Point point, weights, polished;
  };

  Point point(int which) const override { return which == 0 ? projected_ : saved_.value().polished; }
  std::pair<Point, Point> lastStep() const override { return {move_, {nullptr, nullptr}}; }
  const StepColumns<Backend>& swept() const { return workingSet_ ? workingSet_->columns() : all_; }

  bool isCoupled() const { return quadratic_ && quadratic_->isCoupled(); }

  /// Every column stays in the steps. A move that curves more than was allowed for corrects the estimate.
  Balance balanceOfQuadratic() {
    if (isCoupled()) quadratic_->measureChange(projected_.x, anchor_.x, &scalars_->ofEpoch);
    const Scalars sums = backend_.read(scalars_);
    const double share = sums.ofEpoch.own > 0 ? sums.ofEpoch.own / sums.ofEpoch.majorized : 0;
    double& allowed = quadratic_->majorantShare;
    allowed = std::clamp(tuning::kMajorantMargin * share, allowed, 1.0);
    return {std::sqrt(sums.balance.primal.value), std::sqrt(sums.balance.dual.value), double(columns_), 0,
            share / allowed};
  }

  void deriveSteps() {
    backend_.sweep(
        transposed_, weights_.y,
        DeriveSteps{
            {}, weights_.x, projected_.x, anchor_.x, all_.steps, quadratic_ ? tuning::kStepOutsideRows : 1},
        &scalars_->balance.primal);
    backend_.sweep(matrix_, weights_.x, DeriveSteps{{}, weights_.y, projected_.y, anchor_.y, rowSteps_},
                   &scalars_->balance.dual);
  }

  /// Leaves their values in the scratch vector, and returns whether any is other than zero.
  bool leaveOutResting() {
    [[maybe_unused]] const auto batch = backend_.batch();
    backend_.each(columns_, LeaveOutResting{{}, projected_.x, status_, scratch_.x, move_.x},
                  &scalars_->largestLeftOut);
    return backend_.read(&scalars_->largestLeftOut).value > 0;
  }

  std::vector<int32_t> keptColumns() {
    std::vector<uint8_t> status(columns_);
    backend_.download(std::span(status), status_);
    std::vector<int32_t> kept;
    for (int j = 0; j < columns_; ++j) {
      if (status[j] == 0) kept.push_back(j);
    }
    return kept;
  }

  void restart(const Restart& restart) {
    this->copy(projected_, anchor_);
    this->copy(projected_, live_);
    if (workingSet_) {
      const StepColumns<Backend>& own = swept();
      workingSet_->gather(all_.steps, own.steps);
      workingSet_->gather(projected_.x, own.anchor);
      workingSet_->gather(projected_.x, own.reflected);
    }
    const double weight = restart.primalWeight;
    control_ = {restart.stepSize / weight, restart.stepSize * weight, 0, 0, 0};
    if (isCoupled()) {
      backend_.each(columns_, Copy<>{{}, projected_.x, w_});
      control_.curvatureSigma = restart.curvatureWeight;
      control_.majorantShare = restart.curvatureWeight * quadratic_->majorantShare;
    }
    this->store(&scalars_->control, control_);
  }

  template <bool kMajor>
  void advance(typename HalpernPrimal<kMajor>::Totals* primal, typename HalpernDual<kMajor>::Totals* dual) {
    const StepColumns<Backend>& own = swept();
    HalpernControl* const control = &scalars_->control;
    const Vector cost = quadratic_ ? quadratic_->multiply(w_, own.cost) : own.cost;
    const HalpernPrimal<kMajor> linear{
        {}, cost, own.bounds, own.steps, own.anchor, own.reflected, own.projected, own.move, control};
    if (quadratic_) {
      backend_.sweep(
          transposed_, live_.y,
          QuadraticPrimal<kMajor>{{}, linear, quadratic_->separable, quadratic_->majorant, w_, wMove_},
          primal);
    } else {
      backend_.sweep(own.matrices->columns, live_.y, linear, primal);
    }
    backend_.sweep(
        own.matrices->rows, own.reflected,
        HalpernDual<kMajor>{{}, own.limits, rowSteps_, anchor_.y, live_.y, projected_.y, move_.y, control},
        dual);
  }

  void minorSteps(int count, const StopFlag& stop) {
    const ProfilerRange range("steps");
    const auto steps = [this](int count) {
      backend_.overlapping([&] {
        for (int step = 0; step < count; ++step) advance<false>(nullptr, nullptr);
      });
    };
    // One stage, since kernels overlap only within a stage.
    const StagedWork run = [&](Stages& stages) { stages.once([&] { steps(stepsPerGraph()); }); };
    for (; count >= stepsPerGraph(); count -= stepsPerGraph()) {
      stop.throwIfRequested();
      backend_.replay(kMinorSlot, run);
    }
    steps(count);
  }

  void majorStep(int which) {
    const StepColumns<Backend>& own = swept();
    auto& move = totals_->moves[which];
    backend_.overlapping([&] {
      advance<true>(&move.primal, &move.dual);
      backend_.sweep(own.matrices->rows, own.move, Interaction{{}, move_.y}, &move.interaction);
    });
    if (isCoupled()) quadratic_->measureCurvature(wMove_, move_.x, &move.curvature);
    if (!workingSet_) return;
    workingSet_->scatter(own.projected, projected_.x);
    workingSet_->scatter(own.move, move_.x);
  }

  void evaluatedStep() {
    const ProfilerRange range("evaluation");
    backend_.replay(kMajorSlot, [&](Stages& stages) {
      stages.once([&] { majorStep(kLastMove); });
      // Only sweeps can overlap, and a tangent takes another kind of pass.
      stages.once(
          [&] { quadratic_ ? this->measure(0) : backend_.overlapping([this] { this->measure(0); }); });
    });
  }

  CsrView unscaled_;
  ParallelFor parallel_;
  const Point live_;  // x̄ and y.
  const Point projected_, move_, weights_;
  float* const rowSteps_;
  uint8_t* const status_;
  StepColumns<Backend> all_;
  Scalars* const scalars_;
  HalpernControl control_{};  // As the last restart set it.
  double *w_ = nullptr, *wMove_ = nullptr;
  std::optional<WorkingSet<Backend>> workingSet_;
  int generation_ = 0;  // Counts the changes to what graphs hold: the working set's pointers, and the view.
  bool hasWeights_ = false;  // From an earlier problem.
  GraphStats earlierGraphs_;
  std::optional<Saved> saved_;
};

}  // namespace incumbent::pdlp
