// Memory and copies. A copy reads its source only when it runs, as one from pinned memory does.
#include <cstdlib>
#include <cstring>

#include "stand_in/model.h"

struct StandInPool {
  int device;
};

namespace stand_in {

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return inContext([&] {
    if (!model().cards.at(properties->location.id).memoryPools) return cudaErrorNotSupported;
    *pool = new StandInPool{properties->location.id};
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) {
  return inContext([] { return cudaSuccess; });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  delete pool;
  return inContext([] { return cudaSuccess; });
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool, cudaStream_t) {
  return inContext([&] {
    size_t wanted = bytes;
    for (const auto& [address, taken] : model().deviceMemory)
      wanted += taken.first == pool->device ? taken.second : 0;
    if (wanted > model().cards[pool->device].memoryBytes) return cudaErrorMemoryAllocation;
    *memory = std::memset(std::malloc(bytes), 'x', bytes);  // Not zero, so that a missing fill shows.
    model().deviceMemory[*memory] = {pool->device, bytes};
    return cudaSuccess;
  });
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return inContext([&] {
    return enqueue(stream, [=] {
      model().deviceMemory.erase(memory);
      std::free(memory);
    });
  });
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  return inContext([&] {
    const cudaError_t status = unsafeDuringCapture();
    if (status == cudaSuccess) *memory = new char[bytes];
    return status;
  });
}

cudaError_t cudaFreeHost(void* memory) {
  delete[] static_cast<char*>(memory);
  return inContext(unsafeDuringCapture);
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return inContext([&] { return enqueue(stream, [=] { std::memset(memory, value, bytes); }); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t stream) {
  return inContext([&] { return enqueue(stream, [=] { std::memcpy(to, from, bytes); }); });
}

}  // namespace stand_in
