#include "runtime/cuda/staged_graph.h"

#include <utility>

namespace incumbent {

StagedGraph::StagedGraph(Stream& stream) : stream_(stream) {
  cudaGraph_t raw = nullptr;
  CUDA_CHECK(cudaGraphCreate(&raw, 0));
  graph_.reset(raw);
}

// Each stage takes the graph and puts it back only on success, so an exception destroys it.
GraphHandle StagedGraph::take() {
  if (!graph_) throw std::logic_error("this staged graph has failed or was used up");
  return std::move(graph_);
}

void StagedGraph::chain(const GraphHandle& parent, const GraphHandle& child) {
  cudaGraphNode_t node = nullptr;
  CUDA_CHECK(
      cudaGraphAddChildGraphNode(&node, parent.get(), last_ ? &last_ : nullptr, last_ ? 1 : 0, child.get()));
  last_ = node;
}

void StagedGraph::repeat(int count, const Work& work) {
  GraphHandle graph = take();
  const GraphHandle stage = capture(stream_, work);
  for (int i = 0; i < count; ++i) chain(graph, stage);
  graph_ = std::move(graph);
}

void StagedGraph::append(StagedGraph&& child) {
  if (child.hasLoop_) throw std::logic_error("a graph with a loop cannot be a child");
  const GraphHandle stage = child.take();
  GraphHandle graph = take();
  chain(graph, stage);
  graph_ = std::move(graph);
}

void StagedGraph::loop([[maybe_unused]] const std::function<void(LoopCondition)>& body,
                       const std::function<bool()>&) {
  GraphHandle graph = take();
#if CUDART_VERSION >= 12040
  int driver = 0;
  CUDA_CHECK(cudaDriverGetVersion(&driver));
  if (driver < 12040) throw NoGraph("this driver has no conditional nodes");

  cudaGraphConditionalHandle condition = 0;
  CUDA_CHECK(cudaGraphConditionalHandleCreate(&condition, graph.get(), 1, cudaGraphCondAssignDefault));
  // Captured apart, because an invalidated capture into the node's own body would destroy that body.
  const GraphHandle stage = capture(stream_, [&] { body({condition, true}); });

  // The union in this struct leaves it without a default constructor.
  cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional, {}, {}, 0};
  parameters.conditional.handle = condition;
  parameters.conditional.type = cudaGraphCondTypeWhile;
  parameters.conditional.size = 1;
  cudaGraphNode_t node = nullptr, inner = nullptr;
  const cudaGraphNode_t* after = last_ ? &last_ : nullptr;
#if CUDART_VERSION >= 13000
  CUDA_CHECK(cudaGraphAddNode(&node, graph.get(), after, nullptr, last_ ? 1 : 0, &parameters));
#else
  CUDA_CHECK(cudaGraphAddNode(&node, graph.get(), after, last_ ? 1 : 0, &parameters));
#endif
  CUDA_CHECK(
      cudaGraphAddChildGraphNode(&inner, parameters.conditional.phGraph_out[0], nullptr, 0, stage.get()));
  last_ = node;
  hasLoop_ = true;
  graph_ = std::move(graph);
#else
  throw NoGraph("this toolkit has no conditional nodes");
#endif
}

ExecutableHandle StagedGraph::instantiate() && { return incumbent::instantiate(take()); }

}  // namespace incumbent
