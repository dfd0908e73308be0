#include "runtime/cuda/capture.h"

#include <exception>

namespace incumbent {

GraphHandle capture(Stream& stream, const Work& work) {
  // Thread-local mode: what other threads do meanwhile cannot invalidate this capture.
  CUDA_CHECK(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeThreadLocal));
  std::exception_ptr thrown;
  bool thrownByCapture = false;
  try {
    work();
  } catch (const CudaError& error) {
    thrown = std::current_exception();
    thrownByCapture = error.fromCapture();
  } catch (...) {
    thrown = std::current_exception();
  }

  cudaGraph_t raw = nullptr;
  const cudaError_t status = cudaStreamEndCapture(stream.get(), &raw);
  GraphHandle graph(raw);
  succeeded(status);
  if (status == cudaErrorStreamCaptureInvalidated && (!thrown || thrownByCapture)) {
    throw NoGraph("the capture was invalidated");
  }
  if (thrown) std::rethrow_exception(thrown);
  check(status, "cudaStreamEndCapture");
  return graph;
}

ExecutableHandle instantiate(const GraphHandle& graph) {
  cudaGraphExec_t raw = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&raw, graph.get(), 0));
  return ExecutableHandle(raw);
}

}  // namespace incumbent
