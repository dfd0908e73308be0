#include "lp/cuda/backend.cuh"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {

std::unique_ptr<Engine> makeCudaEngine(ScaledProblem problem, const Resources& resources,
                                       const Settings& settings) {
  return makeEngine<CudaBackend>(std::move(problem), resources, settings);
}

}  // namespace incumbent::pdlp
