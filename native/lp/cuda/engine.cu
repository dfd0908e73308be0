#include <string>

#include "lp/convexity/conjugate_gradients.h"
#include "lp/cuda/backend.cuh"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {
namespace {

/// Two matrices at their largest, with the room to sort one or lay it out anew, or with the vectors of a step
/// rule, whichever is more.
size_t bytesNeeded(const LinearProblem& problem) {
  const size_t nonzeros = problem.matrix.value.size() + problem.quadratic.value.size(),
               lines = size_t(problem.rows()) + problem.columns();
  return 29 * nonzeros + std::max(13 * nonzeros + 24 * lines, (problem.isQuadratic() ? 201 : 129) * lines);
}

}  // namespace

std::unique_ptr<Engine> makeCudaEngine(const LinearProblem& problem, const Resources& resources,
                                       const Settings& settings, const StopFlag& stop) {
  try {
    return makeEngine<CudaBackend>(problem, resources, settings, stop);
  } catch (const DeviceError& error) {
    if (!error.isOutOfMemory) throw;
    const std::string megabytes = std::to_string(bytesNeeded(problem) / 1'000'000 + 1);
    throw DeviceError(
        "the problem needs up to " + megabytes + " MB of free memory on the GPU: " + error.what(),
        /* isOutOfMemory */ true);
  }
}

}  // namespace incumbent::pdlp

namespace incumbent::convexity {

std::unique_ptr<Search> makeCudaSearch(const CsrView& lower, const std::vector<double>& diagonal,
                                       const Resources& resources, int threads, const StopFlag& stop) {
  return std::make_unique<ConjugateGradients<CudaBackend>>(lower, diagonal, resources, threads, stop);
}

}  // namespace incumbent::convexity
