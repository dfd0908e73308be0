#pragma once

#include "mip/cuda/block.cuh"
#include "mip/cuda/swarm.h"

namespace incumbent::mip {

inline size_t bitmapWords(const ModelView& model) { return Block::bitmapWords(model); }

/// One block a walker.
template <bool kRestarts>
__global__ void __launch_bounds__(kLanes, 2) walkKernel(const __grid_constant__ Swarm swarm) {
  extern __shared__ uint32_t bitmaps[];
  __shared__ Block::Shared shared;
  const ModelView& model = swarm.model;
  const size_t walker = blockIdx.x;
  Block block(shared, swarm.bitmaps ? swarm.bitmaps + walker * Block::bitmapWords(model) : bitmaps, model);
  walkInSwarm<kRestarts>(block, swarm, walker);
}

}  // namespace incumbent::mip
