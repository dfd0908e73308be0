#include "lp/cpu/backend.h"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {

std::unique_ptr<Engine> makeCpuEngine(ScaledProblem problem, const Resources& resources,
                                      const Settings& settings) {
  return makeEngine<CpuBackend>(std::move(problem), resources, settings);
}

}  // namespace incumbent::pdlp
