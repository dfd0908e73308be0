// Graphs, child graphs and `while` nodes. As in CUDA, one graph belongs to one thread at a time.
#include <algorithm>

#include "stand_in/model.h"

struct StandInExecutable {
  stand_in::Task task;
};

namespace stand_in {
namespace {

Task snapshot(const StandInGraph& graph);

Task snapshot(const StandInNode& node) {
  if (!node.body) return node.task;
  return [condition = node.condition, body = snapshot(*node.body)] {
    while (condition->value && model().fault == cudaSuccess) body();
  };
}

// The newest node that is ready runs first, so that a missing edge changes the order.
Task snapshot(const StandInGraph& graph) {
  std::vector<Task> tasks;
  std::set<const StandInNode*> done;
  const auto isDone = [&](const StandInNode* node) { return done.contains(node); };
  while (done.size() < graph.nodes.size()) {
    const auto next = std::find_if(graph.nodes.rbegin(), graph.nodes.rend(), [&](const StandInNode& node) {
      return !isDone(&node) && std::ranges::all_of(node.after, isDone);
    });
    done.insert(&*next);
    tasks.push_back(snapshot(*next));
  }
  return [tasks, conditions = graph.conditions] {
    for (const auto& condition : conditions) {
      if (condition->resetAtLaunch) condition->value = condition->initial;
    }
    runAll(tasks);
  };
}

size_t loopsIn(cudaGraph_t graph) {
  return std::ranges::count_if(graph->nodes, [](const StandInNode& node) { return node.body != nullptr; });
}

cudaError_t addNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const auto isDependency = [&](const StandInNode& own) { return &own == after[i]; };
    if (std::ranges::none_of(graph->nodes, isDependency)) return cudaErrorInvalidValue;
  }
  *node = &graph->nodes.emplace_back();
  (*node)->after.assign(after, after + count);
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  return inContext([&] {
    *graph = new StandInGraph;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  delete graph;
  return inContext([] { return cudaSuccess; });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                       size_t count, cudaGraph_t child) {
  return inContext([&] {
    if (loopsIn(child) > 0) return cudaErrorNotSupported;
    const cudaError_t status = addNode(node, graph, after, count);
    if (status == cudaSuccess) (*node)->task = snapshot(*child);
    return status;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long) {
  return inContext([&] {
    if (graph->conditions.size() != loopsIn(graph)) return cudaErrorInvalidValue;
    if (graph->instantiated && loopsIn(graph) > 0) return cudaErrorNotSupported;
    graph->instantiated = true;
    *executable = new StandInExecutable{snapshot(*graph)};
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  delete executable;
  return inContext([] { return cudaSuccess; });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return inContext([&] { return enqueue(stream, executable->task); });
}

#if CUDART_VERSION >= 13000
cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                             unsigned initial, unsigned flags) {
  return inContext([&] {
    graph->conditions.emplace_back(new Condition{0, initial, flags == cudaGraphCondAssignDefault});
    *handle = reinterpret_cast<cudaGraphConditionalHandle>(graph->conditions.back().get());
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             const cudaGraphEdgeData*, size_t count, cudaGraphNodeParams* parameters) {
  return inContext([&] {
    auto& wanted = parameters->conditional;
    if (wanted.type != cudaGraphCondTypeWhile) return cudaErrorNotSupported;
    const auto condition = std::ranges::find_if(graph->conditions, [&](const auto& own) {
      return own.get() == reinterpret_cast<Condition*>(wanted.handle);
    });
    if (condition == graph->conditions.end() || wanted.size != 1) return cudaErrorInvalidValue;
    if (const cudaError_t status = addNode(node, graph, after, count); status != cudaSuccess) return status;
    StandInNode& loop = **node;
    loop.condition = *condition;
    loop.body = std::make_unique<StandInGraph>();
    loop.bodyHandle = loop.body.get();
    wanted.phGraph_out = &loop.bodyHandle;
    return cudaSuccess;
  });
}

extern "C" void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  reinterpret_cast<Condition*>(handle)->value = value;
}
#endif

}  // namespace stand_in
