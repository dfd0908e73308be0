#include <algorithm>

#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "lp/check/checker.h"
#include "lp/check/implied_bounds.h"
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
void describe(Fields& fields, const DualMeasures& measures) {
  fields("objective", measures.objective)("relativeResidual", measures.relativeResidual);
  fields("worstColumn", measures.worstColumn);
}

template <>
void describe(Fields& fields, const DualCheck& check) {
  fields("readings", std::vector{check.activeBounds, check.finiteBounds})("bound", check.bound)(
      "relaxedBound", check.relaxedBound);
}

namespace {

/// Once an origin is found, the checks measure from it.
class LinearChecker : public Session<LinearChecker, Checker> {
 public:
  explicit LinearChecker(const Napi::CallbackInfo& info) : Session(info), problem_(info[0]) {
    brief_ = problem_.isTiny();
    initialState().problem = problem_.view;
    if (info[1].IsObject()) parallel_ = {resourcesOf(info[1]).threadPool(), integerOf(info[2])};
  }

  Napi::Value validate(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view, parallel = parallel_](auto&, auto& stop) {
      return incumbent::validate(problem, stop, parallel);
    });
  }

  Napi::Value findOrigin(const Napi::CallbackInfo& info) {
    return submit(info, [](Checker& checker, auto& stop) {
      checker.translation = incumbent::findOrigin(checker.problem, stop);
      return checker.translation ? std::optional(checker.translation->offset) : std::nullopt;
    });
  }

  Napi::Value readTranslation(const Napi::CallbackInfo& info) {
    return submit(info, [origin = problem_.byColumn(info[0]), lower = problem_.byColumn(info[1]),
                         upper = problem_.byColumn(info[2]), rowLower = problem_.byRow(info[3]),
                         rowUpper = problem_.byRow(info[4]),
                         objective = problem_.byColumn(info[5])](Checker& checker, auto&) {
      const auto& translated = checker.translation;
      std::ranges::copy(translated.value().origin, origin.begin());
      std::ranges::copy(translated->lower, lower.begin());
      std::ranges::copy(translated->upper, upper.begin());
      std::ranges::copy(translated->rowLower, rowLower.begin());
      std::ranges::copy(translated->rowUpper, rowUpper.begin());
      std::ranges::copy(translated->objective, objective.begin());
    });
  }

  Napi::Value impliedBounds(const Napi::CallbackInfo& info) {
    const auto cutoff = info[2].IsUndefined() ? std::nullopt : std::optional(numberOf(info[2]));
    return submit(info, [problem = problem_.view, lower = problem_.byColumn(info[0]),
                         upper = problem_.byColumn(info[1]), cutoff](auto&, auto& stop) {
      ImpliedBounds implied(problem);
      implied.propagate(cutoff, stop);
      std::ranges::transform(implied.lower, implied.upper, lower.begin(), std::ranges::min);
      std::ranges::copy(implied.upper, upper.begin());
    });
  }

  Napi::Value point(const Napi::CallbackInfo& info) {
    return submit(info, [x = problem_.byColumn(info[0]), tolerance = numberOf(info[1]),
                         listAll = flagOf(info[2]), parallel = parallel_](Checker& checker, auto&) {
      return checker.point(x, tolerance, listAll, parallel);
    });
  }

  Napi::Value duals(const Napi::CallbackInfo& info) {
    return submit(info,
                  [x = problem_.byColumn(info[0]), duals = problem_.byRow(info[1]),
                   reducedCosts = problem_.byColumn(info[2]), parallel = parallel_](Checker& checker, auto&) {
                    return checker.duals(x, duals, reducedCosts, parallel);
                  });
  }

  Napi::Value dualRay(const Napi::CallbackInfo& info) {
    return submit(info, [ray = problem_.byRow(info[0])](Checker& checker, auto& stop) {
      return checker.dualRay(ray, stop);
    });
  }

  Napi::Value primalRay(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view, ray = problem_.byColumn(info[0])](auto&, auto& stop) {
      return provesUnbounded(problem, ray, stop);
    });
  }

 private:
  RetainedProblem problem_;
  ParallelFor parallel_;
};

}  // namespace

void exportLinearChecker(Napi::Object exports) {
  using Class = LinearChecker;
  Class::define(exports, "LinearChecker",
                {{"findOrigin", &Class::findOrigin},
                 {"readTranslation", &Class::readTranslation},
                 {"impliedBounds", &Class::impliedBounds},
                 {"validate", &Class::validate},
                 {"point", &Class::point},
                 {"duals", &Class::duals},
                 {"dualRay", &Class::dualRay},
                 {"primalRay", &Class::primalRay}});
}

}  // namespace incumbent
