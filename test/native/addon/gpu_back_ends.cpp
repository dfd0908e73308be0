// The addon's GPU back ends as C++, which find the kernels of this folder in place of their own.
#include <cuda_runtime.h>

#include "lp/cuda/engine.cu"
#include "mip/cuda/walkers.cu"
#include "routing/cuda/searcher.cu"
