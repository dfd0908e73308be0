// Replaces the global allocator with one that counts.
#include <cstdlib>
#include <new>

#include "harness/test.h"

namespace {
thread_local long allocationCount = 0;
}

long test::allocations() { return allocationCount; }

void* operator new(std::size_t bytes) {
  ++allocationCount;
  if (void* memory = std::malloc(bytes ? bytes : 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
