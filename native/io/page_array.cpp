#include "io/page_array.h"

#include <sys/mman.h>

#include <bit>
#include <cstring>
#include <new>

namespace incumbent {
namespace {

constexpr size_t kFewestBytes = 1 << 16;

void* checked(void* mapping) {
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  return mapping;
}

void* mapPages(size_t bytes) {
  return checked(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

}  // namespace

Pages::~Pages() {
  if (data_) munmap(data_, bytes_);
}

void Pages::grow(size_t bytes) {
  bytes = std::bit_ceil(std::max(bytes, kFewestBytes));
#ifdef __linux__
  data_ = data_ ? checked(mremap(data_, bytes_, bytes, MREMAP_MAYMOVE)) : mapPages(bytes);
  // Only a hint: it spares page faults, and TLB misses in the name tables.
  madvise(data_, bytes, MADV_HUGEPAGE);
#else
  void* larger = mapPages(bytes);
  if (data_) {
    std::memcpy(larger, data_, bytes_);
    munmap(data_, bytes_);
  }
  data_ = larger;
#endif
  bytes_ = bytes;
}

}  // namespace incumbent
