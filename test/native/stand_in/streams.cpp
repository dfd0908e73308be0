// Streams and their capture. Work runs as late as CUDA may run it: when its stream is waited for.
#include <utility>

#include "stand_in/model.h"

namespace stand_in {
namespace {

cudaError_t invalidate(cudaStream_t stream) {
  stream->capture = cudaStreamCaptureStatusInvalidated;
  return cudaErrorStreamCaptureUnsupported;
}

cudaError_t drain(cudaStream_t stream) {
  runAll(std::exchange(stream->queued, {}));
  return model().fault;
}

}  // namespace

void runAll(const std::vector<Task>& tasks) {
  for (const Task& task : tasks) {
    if (model().fault == cudaSuccess) task();
  }
}

cudaError_t enqueue(cudaStream_t stream, Task task) {
  if (stream->capture == cudaStreamCaptureStatusInvalidated) return cudaErrorStreamCaptureInvalidated;
  (stream->capture == cudaStreamCaptureStatusActive ? stream->captured : stream->queued)
      .push_back(std::move(task));
  return cudaSuccess;
}

cudaError_t unsafeDuringCapture() {
  cudaError_t status = cudaSuccess;
  for (cudaStream_t stream : model().streams) {
    if (stream->capture == cudaStreamCaptureStatusNone || stream->mode == cudaStreamCaptureModeRelaxed)
      continue;
    if (stream->mode == cudaStreamCaptureModeGlobal || stream->capturer == std::this_thread::get_id()) {
      status = invalidate(stream);
    }
  }
  return status;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return inContext([&] {
    *stream = new StandInStream;
    (*stream)->device = currentDevice;
    (*stream)->flags = flags;
    model().streams.insert(*stream);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  std::lock_guard lock(model().mutex);
  const std::unique_ptr<StandInStream> owner(stream);
  model().streams.erase(stream);
  return drain(stream);  // What was queued still runs.
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  *flags = stream->flags;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return inContext([&] {
    if (stream->capture != cudaStreamCaptureStatusNone) return invalidate(stream);
    const cudaError_t status = unsafeDuringCapture();
    return status != cudaSuccess ? status : drain(stream);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return inContext([&] {
    if (stream->queued.empty()) return cudaSuccess;
    drain(stream);  // It is done by the time of the next query.
    return cudaErrorNotReady;
  });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return inContext([&] {
    if (stream->capture != cudaStreamCaptureStatusNone) return cudaErrorIllegalState;
    stream->capture = cudaStreamCaptureStatusActive;
    stream->mode = mode;
    stream->capturer = std::this_thread::get_id();
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  *graph = nullptr;
  return inContext([&] {
    if (stream->capture == cudaStreamCaptureStatusNone) return cudaErrorIllegalState;
    if (stream->mode != cudaStreamCaptureModeRelaxed && stream->capturer != std::this_thread::get_id()) {
      return cudaErrorStreamCaptureWrongThread;
    }
    const std::vector<Task> tasks = std::exchange(stream->captured, {});
    if (std::exchange(stream->capture, cudaStreamCaptureStatusNone) == cudaStreamCaptureStatusInvalidated) {
      return cudaErrorStreamCaptureInvalidated;
    }
    *graph = new StandInGraph;
    (*graph)->nodes.emplace_back().task = [tasks] { runAll(tasks); };
    return cudaSuccess;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return inContext([&] {
    *status = stream->capture;
    return cudaSuccess;
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  return inContext([&] {
    if (config->stream->device != currentDevice) return cudaErrorInvalidResourceHandle;
    if (std::cmp_greater(config->dynamicSmemBytes, dynamicSharedLimit(kernel))) return cudaErrorInvalidValue;
    return enqueue(config->stream, *static_cast<const Task*>(arguments[0]));
  });
}

}  // namespace stand_in
