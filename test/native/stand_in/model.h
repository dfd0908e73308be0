// The state behind the stand-in's calls. harness/intercept.cpp has vetted every handle that reaches them.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "stand_in/machine.h"

namespace stand_in {

using Task = std::function<void()>;

struct Condition {
  unsigned value = 0, initial = 0;
  bool resetAtLaunch = false;
};

struct Model {
  std::mutex mutex;
  std::vector<Card> cards{Card{}};
  cudaError_t fault = cudaSuccess;
  std::set<cudaStream_t> streams;
  std::map<std::pair<int, const void*>, int> sharedLimits;
  std::map<void*, size_t> deviceMemory;
};

Model& model();
inline thread_local int currentDevice = 0;

/// Runs a call that needs a working context, under the model's lock.
template <class Body>
cudaError_t inContext(const Body& body) {
  std::lock_guard lock(model().mutex);
  return model().fault != cudaSuccess ? model().fault : body();
}

/// Queues a task until the stream is waited for, or records it if the stream is capturing.
cudaError_t enqueue(cudaStream_t stream, Task task);
/// For calls that a capture forbids: invalidates each capture whose mode covers the calling thread.
cudaError_t unsafeDuringCapture();
void runAll(const std::vector<Task>& tasks);
int dynamicSharedLimit(const void* kernel);

}  // namespace stand_in

struct StandInStream {
  int device = 0;
  unsigned flags = 0;
  std::vector<stand_in::Task> queued, captured;
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  std::thread::id capturer;
};

struct StandInNode {
  std::vector<cudaGraphNode_t> after;
  stand_in::Task task;
  // Only for a `while` node, which owns its body.
  std::shared_ptr<stand_in::Condition> condition;
  std::unique_ptr<StandInGraph> body;
  cudaGraph_t bodyHandle = nullptr;
};

struct StandInGraph {
  std::list<StandInNode> nodes;
  std::vector<std::shared_ptr<stand_in::Condition>> conditions;
  bool instantiated = false;
};
