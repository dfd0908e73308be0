#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "io/page_array.h"

namespace incumbent {

/// A name with its hash, which another thread may have worked out.
struct HashedName {
  explicit HashedName(std::string_view text);
  HashedName(std::string_view text, uint32_t hash) : text(text), hash(hash) {}

  std::string_view text;
  uint32_t hash;
};

/// Numbers distinct byte strings in order of first appearance: one arena, and an open-addressing index.
/// The caller keeps the count within int32. Threads may search one table while its neighbour grows, so each
/// has cache lines of its own.
class alignas(64) NameTable {
 public:
  static constexpr int32_t kMissing = -1;
  static constexpr size_t kMostPrefetched = 32;

  NameTable() { starts_.push(0); }

  int32_t size() const { return static_cast<int32_t>(starts_.size() - 1); }
  /// The total length of the names.
  size_t bytes() const { return arena_.size(); }
  /// Valid until the next `insert`.
  std::string_view operator[](int32_t id) const {
    return {arena_.begin() + starts_[id], starts_[id + 1] - starts_[id]};
  }

  /// The name's number, or `kMissing`.
  int32_t find(const HashedName& name) const;
  int32_t find(std::string_view name) const { return find(HashedName(name)); }
  /// The name's number, and whether it is new.
  std::pair<int32_t, bool> insert(const HashedName& name);
  std::pair<int32_t, bool> insert(std::string_view name) { return insert(HashedName(name)); }
  /// Starts to fetch the memory that a search for a name with this hash reads first.
  void prefetch(uint32_t hash) const;
  /// Fetches what searches for these names will read. In a large table each would miss the cache three times
  /// in a row; here the misses of all overlap.
  void prefetch(std::span<const std::string_view> names) const;
  /// Frees the index. `find` and `insert` must not be called afterwards.
  void dropIndex() { slots_ = {}; }

 private:
  /// With the hash at hand, a probe rarely reads the arena and growing never does.
  struct Slot {
    uint32_t hash;
    int32_t idPlusOne;
  };
  Slot& slotFor(const HashedName& name) const;
  void growIndex();

  PageArray<char> arena_;
  PageArray<size_t> starts_;
  PageArray<Slot> slots_{1024};
};

}  // namespace incumbent
