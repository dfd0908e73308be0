// Replaces the global allocator with one that counts.
#include <cstdlib>
#include <new>

#include "harness/test.h"

namespace {
thread_local long allocationCount = 0;
}

long test::allocations() { return allocationCount; }

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  ++allocationCount;
  return std::malloc(bytes ? bytes : 1);
}
void* operator new(std::size_t bytes) {
  if (void* memory = operator new(bytes, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
