// Launches of the tests' kernels. Each uses one thread, so that the stand-in can run it too.
#pragma once

#include <cstdint>

#include "runtime/cuda/stream.h"
#include "runtime/stages.h"

namespace incumbent::kernels {

void store(Stream& stream, int64_t* target, int64_t value);
/// Appends a decimal digit to a number, which so records what ran, how often and in which order.
void appendDigit(Stream& stream, int64_t* number, int digit);
/// Appends the counter as a digit, lowers it, and asks for another round while it is positive.
void countDown(Stream& stream, int64_t* number, int64_t* counter, LoopCondition condition);
/// A step of the chaotic logistic map, which magnifies a difference in the last bit.
void logisticStep(Stream& stream, const double* from, double* to, int size, double rate);

/// Keeps a card busy for a while, so that what is enqueued next is still waiting when the host goes on.
void stall(Stream& stream);
void writeOutOfBounds(Stream& stream);

/// Two distinct kernels, 0 and 1, that use both static and dynamic shared memory.
const void* sharedMemoryUser(int which);
/// Passes `bytes` through the far end of that much dynamic shared memory into `target`.
void useSharedMemory(Stream& stream, int which, size_t bytes, int64_t* target);

}  // namespace incumbent::kernels
