#include "runtime/cuda/launch.cuh"

// After the line above, which on the stand-in declares what LoopCondition calls.
#include "kernels.h"

namespace incumbent::kernels {
namespace {

constexpr LaunchShape kOneThread{1, 1};

__global__ void storeKernel(int64_t* target, int64_t value) { *target = value; }

__global__ void appendKernel(int64_t* number, int digit) { *number = *number * 10 + digit; }

__global__ void countDownKernel(int64_t* number, int64_t* counter, LoopCondition condition) {
  if (*counter < 0) {
    __trap();  // The condition was ignored, and the loop would otherwise never end.
    return;
  }
  *number = *number * 10 + *counter;
  condition.set(--*counter > 0);
}

__global__ void logisticKernel(const double* from, double* to, int size, double rate) {
  for (int i = 0; i < size; ++i) to[i] = rate * from[i] * (1 - from[i]);
}

__global__ void stallKernel() {
#ifdef __CUDACC__
  for (int i = 0; i < 500; ++i) __nanosleep(100'000);
#endif
}

__global__ void outOfBoundsKernel([[maybe_unused]] int64_t* nowhere) {
#ifdef __CUDACC__
  *nowhere = 1;
#else
  stand_in::raise(cudaErrorIllegalAddress);
#endif
}

template <int which>
__global__ void sharedKernel(size_t bytes, int64_t* target) {
#ifdef __CUDACC__
  // Volatile, and indexed at run time, so that the compiler keeps both arrays.
  __shared__ volatile int fixed[256];
  extern __shared__ int dynamic[];
  volatile int* last = dynamic + bytes / sizeof(int) - 1;
  fixed[bytes % 251 + which] = static_cast<int>(bytes);
  *last = fixed[bytes % 251 + which];
  *target = *last;
#else
  *target = static_cast<int64_t>(bytes);
#endif
}

auto sharedKernelNumber(int which) { return which == 0 ? &sharedKernel<0> : &sharedKernel<1>; }

}  // namespace

void store(Stream& stream, int64_t* target, int64_t value) {
  launch(stream, kOneThread, storeKernel, target, value);
}

void appendDigit(Stream& stream, int64_t* number, int digit) {
  launch(stream, kOneThread, appendKernel, number, digit);
}

void countDown(Stream& stream, int64_t* number, int64_t* counter, LoopCondition condition) {
  launch(stream, kOneThread, countDownKernel, number, counter, condition);
}

void logisticStep(Stream& stream, const double* from, double* to, int size, double rate) {
  launch(stream, kOneThread, logisticKernel, from, to, size, rate);
}

void stall(Stream& stream) { launch(stream, kOneThread, stallKernel); }

void writeOutOfBounds(Stream& stream) {
  launch(stream, kOneThread, outOfBoundsKernel, static_cast<int64_t*>(nullptr));
}

const void* sharedMemoryUser(int which) { return reinterpret_cast<const void*>(sharedKernelNumber(which)); }

void useSharedMemory(Stream& stream, int which, size_t bytes, int64_t* target) {
  launch(stream, {1, 1, bytes}, sharedKernelNumber(which), bytes, target);
}

}  // namespace incumbent::kernels
