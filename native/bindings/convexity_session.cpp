#include "bindings/exports.h"
#include "bindings/linear_problem.h"
#include "bindings/session.h"
#include "lp/convexity/test.h"

namespace incumbent {
namespace {

using ConvexityState = std::optional<convexity::Test>;

/// core/linear/convexity.ts documents each call.
class ConvexitySession : public Session<ConvexitySession, ConvexityState> {
 public:
  explicit ConvexitySession(const Napi::CallbackInfo& info)
      : Session(info), problem_(info[0]), threads_(integerOf(info[1])) {
    brief_ = problem_.isTiny();
  }

  Napi::Value tryCheaply(const Napi::CallbackInfo& info) {
    const ParallelFor parallel{resourcesOf(info[0]).threadPool(), threads_};
    return submit(info, [problem = problem_.view, parallel](ConvexityState& test, auto& stop) {
      return test.emplace(problem, parallel, stop).tryCheaply();
    });
  }

  Napi::Value finish(const Napi::CallbackInfo& info) {
    return submit(info, [resources = resourcesOf(info[0]), onGpu = flagOf(info[1]), speed = numberOf(info[2]),
                         threads = threads_](ConvexityState& test, auto& stop) {
      const auto make = onGpu ? convexity::makeCudaSearch : convexity::makeCpuSearch;
      return test.value().finish(
          [&](auto& lower, auto& diagonal) { return make(lower, diagonal, resources, threads, stop); },
          speed);
    });
  }

 private:
  RetainedProblem problem_;
  const int threads_;
};

}  // namespace

void exportConvexitySession(Napi::Object exports) {
  using Class = ConvexitySession;
  Class::define(exports, "ConvexitySession",
                {{"tryCheaply", &Class::tryCheaply}, {"finish", &Class::finish}});
}

}  // namespace incumbent
