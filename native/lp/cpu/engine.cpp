#include "lp/cpu/backend.h"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {

std::unique_ptr<Engine> makeCpuEngine(const LinearProblem& problem, const Resources& resources,
                                      const Settings& settings, const StopFlag& stop) {
  return makeEngine<CpuBackend>(problem, resources, settings, stop);
}

}  // namespace incumbent::pdlp
