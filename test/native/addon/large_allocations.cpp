// The linker's --wrap sends the addon's calls here, and those of the C++ library, which it links statically.
#include "large_allocations.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <set>

#include "harness/script.h"

extern "C" {
decltype(malloc) __real_malloc;
decltype(aligned_alloc) __real_aligned_alloc;
decltype(free) __real_free;
decltype(mmap) __real_mmap;
decltype(mremap) __real_mremap;
decltype(munmap) __real_munmap;
}

namespace {

constexpr size_t kLargeBytes = 4096;
std::atomic<long> untilFailure = 0;

/// Never destroyed, and recursive, since the set's own small nodes pass through here too.
struct Ledger {
  std::recursive_mutex mutex;
  std::set<void*> live;
};
Ledger& ledger() {
  alignas(Ledger) static char room[sizeof(Ledger)];
  static Ledger* const made = new (room) Ledger;
  return *made;
}

void forget(void* memory) {
  std::lock_guard lock(ledger().mutex);
  const auto node = ledger().live.extract(memory);
}

template <class Allocate>
void* watched(size_t bytes, void* failure, const Allocate& allocate) {
  if (bytes < kLargeBytes || script::callsUnderWay > 0) return allocate();
  if (--untilFailure == 0) return failure;
  std::lock_guard lock(ledger().mutex);
  return *ledger().live.insert(allocate()).first;
}

}  // namespace

bool large_allocations::fail(long nth) { return untilFailure.exchange(nth) > 0; }

long large_allocations::live() {
  std::lock_guard lock(ledger().mutex);
  return std::ssize(ledger().live);
}

extern "C" {

void* __wrap_malloc(size_t bytes) {
  return watched(bytes, nullptr, [&] { return __real_malloc(bytes); });
}

void* __wrap_aligned_alloc(size_t alignment, size_t bytes) {
  return watched(bytes, nullptr, [&] { return __real_aligned_alloc(alignment, bytes); });
}

void __wrap_free(void* memory) {
  forget(memory);
  __real_free(memory);
}

void* __wrap_mmap(void* hint, size_t bytes, int protection, int flags, int file, off_t offset) {
  return watched(bytes, MAP_FAILED,
                 [&] { return __real_mmap(hint, bytes, protection, flags, file, offset); });
}

void* __wrap_mremap(void* memory, size_t had, size_t bytes, int flags) {
  return watched(bytes, MAP_FAILED, [&] {
    forget(memory);
    return __real_mremap(memory, had, bytes, flags);
  });
}

int __wrap_munmap(void* memory, size_t bytes) {
  forget(memory);
  return __real_munmap(memory, bytes);
}
}
