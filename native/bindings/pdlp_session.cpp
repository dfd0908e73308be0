#include "bindings/backend.h"
#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "lp/pdlp/problem_map.h"

namespace incumbent {
namespace {

struct Prepared {
  double limitNorm, costNorm, scaledLimitNorm, scaledCostNorm;
  int stepsPerGraph;
  bool presolved, reused;
  double offset;
  size_t rows, columns, nonzeros;
  pdlp::Footprint footprint;
};

}  // namespace

template <>
void describe(Fields& fields, const Prepared& prepared) {
  fields("limitNorm", prepared.limitNorm)("costNorm", prepared.costNorm)("grain", prepared.stepsPerGraph);
  fields("scaledLimitNorm", prepared.scaledLimitNorm)("scaledCostNorm", prepared.scaledCostNorm);
  fields("presolved", prepared.presolved)("reused", prepared.reused)("offset", prepared.offset);
  fields("rows", prepared.rows)("columns", prepared.columns)("nonzeros", prepared.nonzeros);
  fields("heldBytes", prepared.footprint.peakBytes)("stepBytes", prepared.footprint.stepBytes);
}

template <>
void describe(Fields& fields, const pdlp::PointStats& stats) {
  fields("primalResidual", stats.primalResidual)("dualResidual", stats.dualResidual);
  fields("primalObjective", stats.primalObjective)("dualObjective", stats.dualObjective);
  fields("scaledPrimalResidual", stats.scaledPrimalResidual)("scaledDualResidual", stats.scaledDualResidual);
  fields("primalDistance", stats.primalDistance)("dualDistance", stats.dualDistance);
  fields("scaledGap", stats.scaledGap)("productNorm", stats.productNorm);
}

template <>
void describe(Fields& fields, const pdlp::Move& move) {
  fields("primal", move.primal)("dual", move.dual)("interaction", move.interaction)("curvature",
                                                                                    move.curvature);
}

template <>
void describe(Fields& fields, const pdlp::StepReport& report) {
  fields("points", report.points)("firstMove", report.firstMove)("lastMove", report.lastMove);
  fields("stepSize", report.stepSize)("graphs", report.graphs);
}

template <>
void describe(Fields& fields, const pdlp::Violations& worst) {
  fields("row", worst.row)("column", worst.column)("unboundedColumn", worst.unboundedColumn);
  fields("dualInfeasibility", worst.dualInfeasibility)("bound", worst.bound);
}

template <>
void describe(Fields& fields, const pdlp::Balance& balance) {
  fields("primalDistance", balance.primalDistance)("dualDistance", balance.dualDistance);
  fields("neededColumns", balance.neededColumns)("leftOutResidual", balance.leftOutResidual);
  fields("curvatureShare", balance.curvatureShare);
}

template <>
void describe(Fields& fields, const pdlp::RayQuality& quality) {
  fields("primal", quality.primal)("dual", quality.dual);
}

namespace {

/// An engine, where a later session can take it from.
struct EngineSlot {
  std::unique_ptr<pdlp::Engine> engine;
  size_t matrixHash = 0;
};

struct PdlpState {
  std::optional<pdlp::ProblemMap> map;
  ParallelFor parallel;
  const std::shared_ptr<EngineSlot> slot = std::make_shared<EngineSlot>();

  ~PdlpState() { slot->engine.reset(); }

  pdlp::Engine& engine() const {
    if (!slot->engine) throw std::logic_error("the PDLP session is not prepared");
    return *slot->engine;
  }
  pdlp::FixedStepEngine& halpern() const { return dynamic_cast<pdlp::FixedStepEngine&>(engine()); }
};

size_t hashOfMatrices(const LinearProblem& problem, const ParallelFor& parallel) {
  const size_t ofRows = hashOf(problem.matrix, problem.columns(), parallel);
  return problem.isQuadratic() ? 31 * ofRows + hashOf(problem.quadratic, int(problem.sign), parallel)
                               : ofRows;
}

pdlp::StepRequest requestOf(Napi::Object request) {
  pdlp::StepRequest parsed{{}, integerOf(request.Get("iterations")), flagOf(request.Get("evaluate"))};
  if (const Napi::Value threads = request.Get("threads"); threads.IsNumber())
    parsed.threads = integerOf(threads);
  if (const Napi::Value value = request.Get("restart"); value.IsObject()) {
    const auto restart = value.As<Napi::Object>();
    parsed.restart = {integerOf(restart.Get("point")), numberOf(restart.Get("stepSize")),
                      numberOf(restart.Get("primalWeight")), numberOf(restart.Get("longestStep"))};
    if (const Napi::Value weight = restart.Get("curvatureWeight"); weight.IsNumber())
      parsed.restart->curvatureWeight = numberOf(weight);
  }
  return parsed;
}

pdlp::WeightUpdate weightUpdateOf(Napi::Value value) {
  const auto update = value.As<Napi::Object>();
  return {numberOf(update.Get("gain")), numberOf(update.Get("floor")), numberOf(update.Get("scale"))};
}

/// Points and rays cross this boundary in the user's units. solvers/pdlp/session.ts documents each call.
class PdlpSession : public Session<PdlpSession, PdlpState> {
 public:
  explicit PdlpSession(const Napi::CallbackInfo& info)
      : Session(info), problem_(info[0]), slot_(initialState().slot) {}

  Napi::Value presolve(const Napi::CallbackInfo& info) {
    return submit(info, [original = problem_.view](PdlpState& state, const StopFlag& stop) {
      return state.map.emplace(original, true, stop).nonzerosLeft();
    });
  }

  Napi::Value prepare(const Napi::CallbackInfo& info) {
    const auto options = info[1].As<Napi::Object>();
    const auto rule =
        textOf(options.Get("step")) == "adaptive" ? pdlp::StepRule::kAdaptive : pdlp::StepRule::kHalpern;
    const auto earlier = info[2].IsObject() ? Unwrap(info[2].As<Napi::Object>())->slot_ : nullptr;
    return submit(
        info, [original = problem_.view, resources = resourcesOf(info[0]), rule, earlier,
               backend = backendOptionsOf(options), isKept = options.Get("kept").ToBoolean().Value(),
               onGpu = flagOf(options.Get("onGpu"))](PdlpState& state, const StopFlag& stop) {
          const pdlp::ProblemMap& map = state.map ? *state.map : state.map.emplace(original, false, stop);
          const LinearProblem problem = map.problem();
          const pdlp::Settings settings{rule, backend, costFloor(original)};
          auto& [engine, matrixHash] = *state.slot;
          state.parallel = {resources.threadPool(), backend.threads};
          if (isKept) matrixHash = hashOfMatrices(problem, state.parallel);
          if (earlier) engine = std::move(earlier->engine);
          const bool reused = engine && earlier->matrixHash == matrixHash &&
                              state.halpern().reload(problem, resources, settings);
          if (!reused) {
            engine.reset();  // First, so that its memory serves the new one.
            engine = (onGpu ? pdlp::makeCudaEngine : pdlp::makeCpuEngine)(problem, resources, settings, stop);
          }
          return Prepared{limitNorm(original.rowLower, original.rowUpper),
                          euclideanNorm(original.objective),
                          state.engine().scaling().limitNorm,
                          state.engine().scaling().costNorm,
                          state.engine().stepsPerGraph(),
                          map.isPresolved(),
                          reused,
                          map.offset(),
                          problem.rowLower.size(),
                          problem.objective.size(),
                          problem.matrix.value.size() + problem.quadratic.value.size(),
                          state.engine().footprint()};
        });
  }

  Napi::Value idle(const Napi::CallbackInfo& info) {
    return submit(info, [](PdlpState&, auto&) {});
  }

  Napi::Value release(const Napi::CallbackInfo& info) {
    return submit(info, [](PdlpState& state, auto&) { state.slot->engine.reset(); });
  }

  Napi::Value rebalance(const Napi::CallbackInfo& info) {
    const auto given = info[0].As<Napi::Object>();
    const pdlp::Rebalancing request{weightUpdateOf(given.Get("columns")), weightUpdateOf(given.Get("rows")),
                                    numberOf(given.Get("reach"))};
    return submit(info, [=](PdlpState& state, auto&) { return state.halpern().rebalance(request); });
  }

  Napi::Value narrow(const Napi::CallbackInfo& info) {
    return submit(info, [](PdlpState& state, auto& stop) { return state.halpern().narrow(stop); });
  }

  Napi::Value widen(const Napi::CallbackInfo& info) {
    return submit(info, [](PdlpState& state, auto&) { state.halpern().widen(); });
  }

  Napi::Value save(const Napi::CallbackInfo& info) {
    return submit(info, [](PdlpState& state, auto&) { state.halpern().save(); });
  }

  Napi::Value restore(const Napi::CallbackInfo& info) {
    std::optional<pdlp::Side> kept;
    if (!info[0].IsUndefined()) kept = textOf(info[0]) == "primal" ? pdlp::Side::kPrimal : pdlp::Side::kDual;
    return submit(info, [=](PdlpState& state, auto&) { return state.halpern().restore(kept); });
  }

  Napi::Value start(const Napi::CallbackInfo& info) {
    const auto x = info[0].IsUndefined() ? std::span<double>() : problem_.byColumn(info[0]);
    const auto duals = info[1].IsUndefined() ? std::span<double>() : problem_.byRow(info[1]);
    return submit(info,
                  [=](PdlpState& state, auto&) { return state.map.value().start(state.engine(), x, duals); });
  }

  Napi::Value step(const Napi::CallbackInfo& info) {
    const pdlp::StepRequest request = requestOf(info[0].As<Napi::Object>());
    return submit(info, [=](PdlpState& state, auto& stop) { return state.engine().step(request, stop); });
  }

  Napi::Value violations(const Napi::CallbackInfo& info) {
    const int point = integerOf(info[0]);
    return submit(info, [=](PdlpState& state, auto&) { return state.engine().violations(point); });
  }

  Napi::Value readPoint(const Napi::CallbackInfo& info) {
    const auto duals = info[2].IsUndefined() ? std::span<double>() : problem_.byRow(info[2]);
    return submit(
        info, [point = integerOf(info[0]), x = problem_.byColumn(info[1]), duals](PdlpState& state, auto&) {
          state.map.value().readPoint(state.engine(), point, x, duals, state.parallel);
        });
  }

  Napi::Value screenRays(const Napi::CallbackInfo& info) {
    const std::string name = textOf(info[0]);
    const auto source = name == "last-step"       ? pdlp::RaySource::kLastStep
                        : name == "since-restart" ? pdlp::RaySource::kSinceRestart
                                                  : pdlp::RaySource::kIterate;
    return submit(info, [=](PdlpState& state, auto&) { return state.engine().screenRays(source); });
  }

  Napi::Value readRays(const Napi::CallbackInfo& info) {
    const auto primal = problem_.byColumn(info[0]), dual = problem_.byRow(info[1]);
    return submit(info,
                  [=](PdlpState& state, auto&) { state.map.value().readRays(state.engine(), primal, dual); });
  }

 private:
  RetainedProblem problem_;
  const std::shared_ptr<EngineSlot> slot_;
};

}  // namespace

void exportPdlpSession(Napi::Object exports) {
  using Class = PdlpSession;
  Class::define(exports, "PdlpSession",
                {{"presolve", &Class::presolve},
                 {"prepare", &Class::prepare},
                 {"idle", &Class::idle},
                 {"release", &Class::release},
                 {"rebalance", &Class::rebalance},
                 {"narrow", &Class::narrow},
                 {"widen", &Class::widen},
                 {"save", &Class::save},
                 {"restore", &Class::restore},
                 {"start", &Class::start},
                 {"step", &Class::step},
                 {"violations", &Class::violations},
                 {"readPoint", &Class::readPoint},
                 {"screenRays", &Class::screenRays},
                 {"readRays", &Class::readRays}});
}

}  // namespace incumbent
