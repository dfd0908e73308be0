#include "lp/convexity/conjugate_gradients.h"
#include "lp/cpu/backend.h"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {

std::unique_ptr<Engine> makeCpuEngine(const LinearProblem& problem, const Resources& resources,
                                      const Settings& settings, const StopFlag& stop) {
  return makeEngine<CpuBackend>(problem, resources, settings, stop);
}

}  // namespace incumbent::pdlp

namespace incumbent::convexity {

std::unique_ptr<Search> makeCpuSearch(const CsrView& lower, const std::vector<double>& diagonal,
                                      const Resources& resources, int threads, const StopFlag& stop) {
  return std::make_unique<ConjugateGradients<CpuBackend>>(lower, diagonal, resources, threads, stop);
}

}  // namespace incumbent::convexity
