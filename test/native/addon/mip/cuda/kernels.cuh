// Takes the place of native/mip/cuda/kernels.cuh: the same walks, each on one lane.
#pragma once

#include <cuda_runtime.h>

#include "mip/cpu/solo.h"
#include "mip/cuda/swarm.h"

namespace incumbent::mip {

constexpr int kLanes = 1;

inline size_t bitmapWords(const ModelView& model) { return (model.rows + model.columns) / 32 + 2; }

template <bool kRestarts>
void walkKernel(Swarm swarm) {
  for (size_t walker = 0; walker < gridDim.x; ++walker) {
    Solo group{IndexSet(swarm.model.rows), IndexSet(swarm.model.columns)};
    walkInSwarm<kRestarts>(group, swarm, walker);
  }
}

}  // namespace incumbent::mip
