#include "runtime/cuda/graph.h"

#include "runtime/cuda/staged_graph.h"

namespace incumbent {

template <class Build, class Eager>
void Graph::launch(Stream& stream, const Build& build, const Eager& eager) {
  if (executable_) {
    ++stats_.replays;
  } else {
    try {
      executable_ = build();
    } catch (const NoGraph&) {
      ++stats_.fallbacks;
      return eager();
    }
    ++stats_.captures;
  }
  CUDA_CHECK(cudaGraphLaunch(executable_.get(), stream.get()));
}

void Graph::run(Stream& stream, const Work& work) {
  const auto build = [&] { return instantiate(capture(stream, work)); };
  launch(stream, build, work);
}

void Graph::runStaged(Stream& stream, const Plan& plan) {
  const auto build = [&] {
    StagedGraph stages(stream);
    plan(stages);
    return std::move(stages).instantiate();
  };
  const auto eager = [&] {
    EagerStages stages;
    plan(stages);
  };
  launch(stream, build, eager);
}

}  // namespace incumbent
