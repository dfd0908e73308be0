#include "bindings/backend.h"
#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "lp/pdlp/engine.h"

namespace incumbent {
namespace {

struct Prepared {
  double limitNorm, costNorm, scaledLimitNorm, scaledCostNorm;
  int grain;
};

}  // namespace

template <>
void describe(Fields& fields, const Prepared& prepared) {
  fields("limitNorm", prepared.limitNorm)("costNorm", prepared.costNorm)("grain", prepared.grain);
  fields("scaledLimitNorm", prepared.scaledLimitNorm)("scaledCostNorm", prepared.scaledCostNorm);
}

template <>
void describe(Fields& fields, const pdlp::PointStats& stats) {
  fields("primalResidual", stats.primalResidual)("dualResidual", stats.dualResidual);
  fields("primalObjective", stats.primalObjective)("dualObjective", stats.dualObjective);
  fields("scaledPrimalResidual", stats.scaledPrimalResidual)("scaledDualResidual", stats.scaledDualResidual);
  fields("scaledGap", stats.scaledGap)("primalDistance", stats.primalDistance)("dualDistance",
                                                                               stats.dualDistance);
}

template <>
void describe(Fields& fields, const pdlp::Move& move) {
  fields("primal", move.primal)("dual", move.dual)("interaction", move.interaction);
}

template <>
void describe(Fields& fields, const pdlp::StepReport& report) {
  fields("points", report.points)("firstMove", report.firstMove)("lastMove", report.lastMove);
  fields("stepSize", report.stepSize)("graphs", report.graphs);
}

template <>
void describe(Fields& fields, const pdlp::Violations& worst) {
  fields("row", worst.row)("column", worst.column);
}

template <>
void describe(Fields& fields, const pdlp::RayQuality& quality) {
  fields("primal", quality.primal)("dual", quality.dual);
}

namespace {

using State = std::unique_ptr<pdlp::Engine>;

State makeEngine(bool onGpu, ScaledProblem problem, const Resources& resources,
                 const pdlp::Settings& settings) {
  if (!onGpu) return pdlp::makeCpuEngine(std::move(problem), resources, settings);
  return pdlp::makeCudaEngine(std::move(problem), resources, settings);
}

pdlp::StepRequest requestOf(Napi::Object request) {
  pdlp::StepRequest parsed{{}, integerOf(request.Get("iterations")), flagOf(request.Get("judge"))};
  if (const Napi::Value value = request.Get("restart"); value.IsObject()) {
    const auto restart = value.As<Napi::Object>();
    parsed.restart = {integerOf(restart.Get("point")), numberOf(restart.Get("stepSize")),
                      numberOf(restart.Get("primalWeight")), numberOf(restart.Get("longestStep"))};
  }
  return parsed;
}

/// Points and rays cross this boundary in the user's units. solvers/pdlp/session.ts documents each call.
class PdlpSession : public Session<PdlpSession, State> {
 public:
  explicit PdlpSession(const Napi::CallbackInfo& info) : Session(info), problem_(info[0]) {}

  Napi::Value prepare(const Napi::CallbackInfo& info) {
    const auto options = info[1].As<Napi::Object>();
    const auto rule =
        textOf(options.Get("step")) == "adaptive" ? pdlp::StepRule::kAdaptive : pdlp::StepRule::kHalpern;
    const pdlp::Settings settings{rule, backendOptionsOf(options)};
    return submit(info, [problem = problem_.view, resources = resourcesOf(info[0]), settings,
                         onGpu = flagOf(options.Get("onGpu"))](State& engine, const StopFlag& stop) {
      ScaledProblem scaled = scale(problem, *resources.threadPool(), settings.backend.threads, stop);
      Prepared prepared{limitNorm(problem.rowLower, problem.rowUpper), euclideanNorm(problem.objective),
                        limitNorm(scaled.rowLower, scaled.rowUpper), euclideanNorm(scaled.cost), 1};
      engine = makeEngine(onGpu, std::move(scaled), resources, settings);
      prepared.grain = engine->grain();
      return prepared;
    });
  }

  Napi::Value bidiagonalize(const Napi::CallbackInfo& info) {
    return withEngine(info,
                      [entries = integerOf(info[0]), seed = integerOf(info[1])](auto& engine, auto& stop) {
                        return engine.bidiagonalize(entries, seed, stop);
                      });
  }

  Napi::Value start(const Napi::CallbackInfo& info) {
    const auto x = info[0].IsUndefined() ? std::span<double>() : problem_.byColumn(info[0]);
    const auto duals = info[1].IsUndefined() ? std::span<double>() : problem_.byRow(info[1]);
    return withEngine(info, [problem = problem_.view, x, duals](auto& engine, auto&) {
      std::vector<double> primal(x.begin(), x.end()), dual(duals.begin(), duals.end());
      primal.resize(problem.columns());
      dual.resize(problem.rows());
      scalePoint(problem, engine.scaling(), primal, dual);
      return engine.start(std::move(primal), std::move(dual));
    });
  }

  Napi::Value step(const Napi::CallbackInfo& info) {
    return withEngine(info, [request = requestOf(info[0].As<Napi::Object>())](auto& engine, auto& stop) {
      return engine.step(request, stop);
    });
  }

  Napi::Value violations(const Napi::CallbackInfo& info) {
    return withEngine(info,
                      [point = integerOf(info[0])](auto& engine, auto&) { return engine.violations(point); });
  }

  Napi::Value readPoint(const Napi::CallbackInfo& info) {
    return withEngine(info,
                      [problem = problem_.view, point = integerOf(info[0]), x = problem_.byColumn(info[1]),
                       duals = problem_.byRow(info[2])](auto& engine, auto&) {
                        engine.readPoint(point, x, duals);
                        unscalePoint(problem, engine.scaling(), x, duals);
                      });
  }

  Napi::Value screenRays(const Napi::CallbackInfo& info) {
    const std::string name = textOf(info[0]);
    const auto source = name == "last-step"       ? pdlp::RaySource::kLastStep
                        : name == "since-restart" ? pdlp::RaySource::kSinceRestart
                                                  : pdlp::RaySource::kIterate;
    return withEngine(info, [source](auto& engine, auto&) { return engine.screenRays(source); });
  }

  Napi::Value readRays(const Napi::CallbackInfo& info) {
    return withEngine(
        info, [primal = problem_.byColumn(info[0]), dual = problem_.byRow(info[1])](auto& engine, auto&) {
          engine.readRays(primal, dual);
          unscaleRays(engine.scaling(), primal, dual);
        });
  }

 private:
  template <class Work>
  Napi::Value withEngine(const Napi::CallbackInfo& info, Work job) {
    return submit(info, [job](State& engine, const StopFlag& stop) {
      if (!engine) throw std::logic_error("the PDLP session is not prepared");
      return job(*engine, stop);
    });
  }

  HeldProblem problem_;
};

}  // namespace

void exportPdlpSession(Napi::Object exports) {
  using Class = PdlpSession;
  Class::define(exports, "PdlpSession",
                {Class::InstanceMethod("prepare", &Class::prepare),
                 Class::InstanceMethod("bidiagonalize", &Class::bidiagonalize),
                 Class::InstanceMethod("start", &Class::start), Class::InstanceMethod("step", &Class::step),
                 Class::InstanceMethod("violations", &Class::violations),
                 Class::InstanceMethod("readPoint", &Class::readPoint),
                 Class::InstanceMethod("screenRays", &Class::screenRays),
                 Class::InstanceMethod("readRays", &Class::readRays)});
}

}  // namespace incumbent
