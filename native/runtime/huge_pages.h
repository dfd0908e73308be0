#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace incumbent {

/// Zeroed memory straight from the operating system, in huge pages where it has them to give.
void* mapPages(size_t bytes);
void unmapPages(void* mapping, size_t bytes);

/// Puts large arrays in huge pages, which spares page faults and TLB misses.
template <class T>
struct HugePageAllocator {
  using value_type = T;
#ifdef __SANITIZE_ADDRESS__
  static constexpr size_t kFewest = SIZE_MAX;  // AddressSanitizer guards the heap, and no mapping.
#else
  static constexpr size_t kFewest = (size_t{2} << 20) / sizeof(T);
#endif

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(HugePageAllocator<Other>) {}
  bool operator==(const HugePageAllocator&) const = default;

  T* allocate(size_t count) {
    return count < kFewest ? std::allocator<T>().allocate(count)
                           : static_cast<T*>(mapPages(count * sizeof(T)));
  }
  void deallocate(T* array, size_t count) {
    count < kFewest ? std::allocator<T>().deallocate(array, count) : unmapPages(array, count * sizeof(T));
  }
};

template <class T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace incumbent
