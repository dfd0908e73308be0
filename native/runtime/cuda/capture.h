#pragma once

#include <stdexcept>

#include "runtime/cuda/handle.h"
#include "runtime/cuda/stream.h"
#include "runtime/stages.h"

namespace incumbent {

/// No graph could be built, though nothing is wrong with the work or the device: run it eagerly.
struct NoGraph : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Records `work` without running it. The capture is always ended, so the stream stays usable.
/// Throws NoGraph if it was invalidated, and otherwise whatever `work` threw.
GraphHandle capture(Stream& stream, const Work& work);

ExecutableHandle instantiate(const GraphHandle& graph);

}  // namespace incumbent
