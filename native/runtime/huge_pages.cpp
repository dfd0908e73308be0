#include "runtime/huge_pages.h"

#include <sys/mman.h>

#include <new>

namespace incumbent {

void* mapPages(size_t bytes) {
  void* const mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(mapping, bytes, MADV_HUGEPAGE);  // Only a hint.
#endif
  return mapping;
}

void unmapPages(void* mapping, size_t bytes) { munmap(mapping, bytes); }

}  // namespace incumbent
