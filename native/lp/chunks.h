// Loops over a problem's rows or columns on several threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/huge_pages.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// Adjacent rows or columns. The problem alone decides the cuts, so that no sum depends on the threads.
struct Chunk {
  int begin, end;
};

constexpr int kChunkWork = 1 << 15;

/// Cuts `count` lines, which have this many entries in all, into chunks of equal length.
inline std::vector<Chunk> chunksOf(int count, size_t entries, int most = 1024) {
  const auto cuts = static_cast<int64_t>(
      std::min<size_t>({(count + entries) / kChunkWork + 1, size_t(most), size_t(count)}));
  std::vector<Chunk> chunks;
  for (int64_t cut = 0; cut < cuts; ++cut)
    chunks.push_back({static_cast<int>(count * cut / cuts), static_cast<int>(count * (cut + 1) / cuts)});
  return chunks;
}

/// The results of `body(chunk)`, in order.
template <class Body>
auto mapChunks(const ParallelFor& parallel, const std::vector<Chunk>& chunks, const Body& body) {
  std::vector<decltype(body(Chunk{}))> results(chunks.size());
  parallel.forEach(static_cast<int>(chunks.size()), [&](int at) { results[at] = body(chunks[at]); });
  return results;
}

template <class Body>
void forChunks(const ParallelFor& parallel, const std::vector<Chunk>& chunks, const Body& body) {
  parallel.forEach(static_cast<int>(chunks.size()), [&](int at) { body(chunks[at]); });
}

/// Most of the time that a large fresh array costs goes on page faults, which threads can take side by side.
template <class T>
void clear(std::span<T> array, const ParallelFor& parallel) {
  constexpr size_t kPiece = (size_t{2} << 20) / sizeof(T);
  parallel.forEach(static_cast<int>((array.size() + kPiece - 1) / kPiece), [&](size_t piece) {
    std::uninitialized_value_construct_n(&array[piece * kPiece],
                                         std::min(kPiece, array.size() - piece * kPiece));
  });
}

/// An array of zeros, in huge pages.
template <class T>
class ZeroedArray : public std::span<T> {
 public:
  ZeroedArray(size_t count, const ParallelFor& parallel)
      : std::span<T>(HugePageAllocator<T>().allocate(count), count), owner_(this->data(), Free{count}) {
    clear<T>(*this, parallel);
  }

 private:
  struct Free {
    size_t count;
    void operator()(T* array) const { HugePageAllocator<T>().deallocate(array, count); }
  };
  std::unique_ptr<T, Free> owner_;
};

}  // namespace incumbent
