#pragma once

#include "runtime/cuda/capture.h"

namespace incumbent {

/// Builds a graph in stages, all or nothing: a stage that fails frees everything built so far and throws,
/// and the builder refuses further use. So it does once it has been instantiated or appended.
class StagedGraph final : public Stages {
 public:
  explicit StagedGraph(Stream& stream);

  /// Captures `work` once, and chains that many copies of it as child graphs.
  void repeat(int count, const Work& work) override;
  /// A conditional `while` node. Throws NoGraph where the toolkit or the driver is older than 12.4.
  void loop(const std::function<void(LoopCondition)>& body, const std::function<bool()>& again) override;
  /// Adds a whole child, which is used up. One that is spent, or has a loop (CUDA cannot clone those),
  /// is refused before this graph is touched.
  void append(StagedGraph&& child);

  ExecutableHandle instantiate() &&;

 private:
  GraphHandle take();
  void chain(const GraphHandle& parent, const GraphHandle& child);

  Stream& stream_;
  GraphHandle graph_;
  cudaGraphNode_t last_ = nullptr;
  bool hasLoop_ = false;
};

}  // namespace incumbent
