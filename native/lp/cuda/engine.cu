#include <string>

#include "lp/cuda/backend.cuh"
#include "lp/pdlp/make_engine.h"

namespace incumbent::pdlp {
namespace {

/// Two matrices, with the room to sort one of them or with the vectors of a step rule, whichever is more.
size_t bytesNeeded(const LinearProblem& problem) {
  const size_t nonzeros = problem.matrix.value.size(), lines = size_t(problem.rows()) + problem.columns();
  return 24 * nonzeros + std::max(16 * nonzeros + 4 * lines, 92 * lines);
}

}  // namespace

std::unique_ptr<Engine> makeCudaEngine(const LinearProblem& problem, const Resources& resources,
                                       const Settings& settings, const StopFlag& stop) {
  try {
    return makeEngine<CudaBackend>(problem, resources, settings, stop);
  } catch (const CudaError& error) {
    if (error.status != cudaErrorMemoryAllocation) throw;
    const std::string megabytes = std::to_string(bytesNeeded(problem) / 1'000'000 + 1);
    throw DeviceError("the problem needs up to " + megabytes +
                      " MB of free memory on the GPU: " + error.what());
  }
}

}  // namespace incumbent::pdlp
