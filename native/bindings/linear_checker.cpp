#include <variant>

#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "lp/check/duals.h"
#include "lp/check/point.h"
#include "lp/check/rays.h"
#include "lp/check/validate.h"

namespace incumbent {

template <>
void describe(Fields& fields, const Validation& found) {
  fields("crossedRow", found.crossedRow)("crossedColumn", found.crossedColumn)("hugeLimits",
                                                                               found.hugeLimits);
}

template <>
void describe(Fields& fields, const Violation& violation) {
  fields("kind", violation.kind)("index", violation.index)("amount", violation.amount);
}

template <>
void describe(Fields& fields, const PointCheck& check) {
  fields("objective", check.objective)("maxViolation", check.maxViolation);
  fields("relativeResidual", check.relativeResidual)("worst", check.worst);
  fields("violations", check.violations);
}

template <>
void describe(Fields& fields, const DualReading& reading) {
  fields("objective", reading.objective)("relativeResidual", reading.relativeResidual);
  fields("worstColumn", reading.worstColumn);
}

template <>
void describe(Fields& fields, const DualCheck& check) {
  fields("readings", std::vector{check.activeBounds, check.finiteBounds})("bound", check.bound);
}

namespace {

class LinearChecker : public Session<LinearChecker, std::monostate> {
 public:
  explicit LinearChecker(const Napi::CallbackInfo& info) : Session(info), problem_(info[0]) {
    brief_ = problem_.isTiny();
  }

  void useThreads(const Napi::CallbackInfo& info) {
    spread_ = {resourcesOf(info[0]).threadPool(), integerOf(info[1])};
  }

  Napi::Value validate(const Napi::CallbackInfo& info) {
    return submit(
        info, [problem = problem_.view](auto&, auto& stop) { return incumbent::validate(problem, stop); });
  }

  Napi::Value point(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view, x = problem_.byColumn(info[0]),
                         tolerance = numberOf(info[1]), listAll = flagOf(info[2]), spread = spread_](
                            auto&, auto&) { return checkPoint(problem, x, tolerance, listAll, spread); });
  }

  Napi::Value duals(const Napi::CallbackInfo& info) {
    return submit(info,
                  [problem = problem_.view, x = problem_.byColumn(info[0]), duals = problem_.byRow(info[1]),
                   reducedCosts = problem_.byColumn(info[2]), spread = spread_](auto&, auto&) {
                    return checkDuals(problem, x, duals, reducedCosts, spread);
                  });
  }

  Napi::Value dualRay(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view, ray = problem_.byRow(info[0])](auto&, auto& stop) {
      return provesInfeasible(problem, ray, stop);
    });
  }

  Napi::Value primalRay(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view, ray = problem_.byColumn(info[0])](auto&, auto& stop) {
      return provesUnbounded(problem, ray, stop);
    });
  }

 private:
  HeldProblem problem_;
  Spread spread_;
};

}  // namespace

void exportLinearChecker(Napi::Object exports) {
  using Class = LinearChecker;
  Class::define(
      exports, "LinearChecker",
      {Class::InstanceMethod("useThreads", &Class::useThreads),
       Class::InstanceMethod("validate", &Class::validate), Class::InstanceMethod("point", &Class::point),
       Class::InstanceMethod("duals", &Class::duals), Class::InstanceMethod("dualRay", &Class::dualRay),
       Class::InstanceMethod("primalRay", &Class::primalRay)});
}

}  // namespace incumbent
