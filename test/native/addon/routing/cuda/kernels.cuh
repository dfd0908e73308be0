// Takes the place of native/routing/cuda/kernels.cuh: the same rounds, each group on one lane.
#pragma once

#include <cuda_runtime.h>

#include <vector>

// The search's inline functions must be the ones that the CPU back end has.
#undef __CUDA_ARCH__
#include "routing/rounds/rounds.h"

namespace incumbent::routing {

constexpr int kWarpsPerBlock = 4, kBlockThreads = 32 * kWarpsPerBlock;

template <Kind kKind>
void proposeKernel(Board board, int roundOffset, char* desks) {
  const size_t bytes = Desk::bytes(board.deskPositions, board.width);
  std::vector<char> shared(bytes);
  for (int item = 0; item < board.trials; ++item) {
    char* const desk = desks ? desks + item * bytes : shared.data();
    propose<kKind>(Solo{}, board, item, roundOffset, reinterpret_cast<Sheet*>(desk));
  }
}

template <Kind kKind, Chore kChore>
void choreKernel(Board board, int items, Moment moment) {
  for (int item = 0; item < items; ++item) doChore<kKind, kChore>(Solo{}, board, item, moment);
}

}  // namespace incumbent::routing
