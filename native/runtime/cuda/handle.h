#pragma once

#include <memory>
#include <type_traits>

#include "runtime/cuda/check.h"

namespace incumbent {

template <auto destroy>
struct Destroy {
  template <class Raw>
  void operator()(Raw raw) const noexcept {
    succeeded(destroy(raw));
  }
};

/// Sole owner of a CUDA handle: it is destroyed exactly once, and never with an exception.
template <class Raw, auto destroy>
using Handle = std::unique_ptr<std::remove_pointer_t<Raw>, Destroy<destroy>>;

using GraphHandle = Handle<cudaGraph_t, cudaGraphDestroy>;
using ExecutableHandle = Handle<cudaGraphExec_t, cudaGraphExecDestroy>;

}  // namespace incumbent
