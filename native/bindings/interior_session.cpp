#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "interior/method.h"

namespace incumbent {

template <>
void describe(Fields& fields, const factor::Cost& cost) {
  fields("work", cost.work)("entries", cost.entries);
}

template <>
void describe(Fields& fields, const interior::Accuracy& accuracy) {
  fields("primal", accuracy.primal)("dual", accuracy.dual)("gap", accuracy.gap)("objective",
                                                                                accuracy.objective);
  fields("primalRay", accuracy.primalRay)("dualRay", accuracy.dualRay);
}

namespace {

struct InteriorState {
  std::optional<interior::ScaledQp> qp;
  std::optional<factor::Structure> structure;
  std::optional<interior::Method> method;
};

/// solvers/interior-point/session.ts documents each call.
class InteriorSession : public Session<InteriorSession, InteriorState> {
 public:
  explicit InteriorSession(const Napi::CallbackInfo& info)
      : Session(info), problem_(info[0]), pool_(resourcesOf(info[1]).threadPool()) {
    brief_ = problem_.isTiny();
  }

  Napi::Value scale(const Napi::CallbackInfo& info) {
    return submit(info, [problem = problem_.view](InteriorState& state, auto& stop) {
      state.qp.emplace(problem, stop);
    });
  }

  Napi::Value analyse(const Napi::CallbackInfo& info) {
    const auto given = info[0].As<Napi::Object>();
    const factor::Cost most{numberOf(given.Get("work")), numberOf(given.Get("entries"))};
    return submit(info, [most](InteriorState& state, const StopFlag& stop) {
      state.structure = factor::analyse(state.qp.value().matrix.view(), most, stop);
      return state.structure ? std::optional(state.structure->cost) : std::nullopt;
    });
  }

  Napi::Value step(const Napi::CallbackInfo& info) {
    return submit(info,
                  [parallel = ParallelFor{pool_, integerOf(info[0])}](InteriorState& state, auto& stop) {
                    if (!state.method)
                      state.method.emplace(*state.qp, std::move(state.structure.value()), stop);
                    return state.method->step(parallel);
                  });
  }

  Napi::Value polish(const Napi::CallbackInfo& info) {
    return submit(info,
                  [rounds = integerOf(info[0]), parallel = ParallelFor{pool_, integerOf(info[1])}](
                      InteriorState& state, auto&) { return state.method.value().polish(rounds, parallel); });
  }

  Napi::Value read(const Napi::CallbackInfo& info) {
    return submit(info, [which = textOf(info[0]), x = problem_.byColumn(info[1]),
                         duals = problem_.byRow(info[2])](InteriorState& state, auto&) {
      const interior::Method& method = state.method.value();
      const bool isRay = which != "best";
      state.qp->restore(!isRay               ? method.best()
                        : which == "iterate" ? method.point()
                                             : method.direction(),
                        isRay, x, duals);
    });
  }

 private:
  RetainedProblem problem_;
  std::shared_ptr<ThreadPool> pool_;
};

}  // namespace

void exportInteriorSession(Napi::Object exports) {
  using Class = InteriorSession;
  Class::define(exports, "InteriorSession",
                {{"scale", &Class::scale},
                 {"analyse", &Class::analyse},
                 {"step", &Class::step},
                 {"polish", &Class::polish},
                 {"read", &Class::read}});
}

}  // namespace incumbent
