#include "bindings/linear_problem.h"

namespace incumbent {

RetainedProblem::RetainedProblem(Napi::Value value) {
  const auto problem = value.As<Napi::Object>();
  const auto retain = [&](Napi::Object owner, const char* name) {
    const Napi::Value array = owner.Get(name);
    arrays_.push_back(Napi::Persistent(array));
    return array;
  };
  view.sign = textOf(problem.Get("sense")) == "maximize" ? -1 : 1;
  view.offset = numberOf(problem.Get("offset"));
  view.objective = spanOf<const double>(retain(problem, "objective"));
  view.lower = spanOf<const double>(retain(problem, "lower"), view.columns());
  view.upper = spanOf<const double>(retain(problem, "upper"), view.columns());
  view.rowLower = spanOf<const double>(retain(problem, "rowLower"));
  view.rowUpper = spanOf<const double>(retain(problem, "rowUpper"), view.rows());
  const auto retainMatrix = [&](const char* name, size_t rows) -> CsrView {
    const auto matrix = problem.Get(name).As<Napi::Object>();
    const auto values = spanOf<const double>(retain(matrix, "values"));
    return {spanOf<const int32_t>(retain(matrix, "rowStart"), rows + 1),
            spanOf<const int32_t>(retain(matrix, "columns"), values.size()), values};
  };
  view.matrix = retainMatrix("matrix", view.rowLower.size());
  if (!problem.Get("quadratic").IsUndefined())
    view.quadratic = retainMatrix("quadratic", view.objective.size());
  if (!problem.Get("integer").IsUndefined()) {
    view.integer = spanOf<const uint8_t>(retain(problem, "integer"), view.columns());
  }
  if (!problem.Get("switches").IsUndefined())
    view.switches = spanOf<const int32_t>(retain(problem, "switches"));
}

}  // namespace incumbent
