#include "io/name_table.h"

#include <functional>

#include "io/text.h"

namespace incumbent {
namespace {

constexpr size_t kStride = 101;

/// Large files count their names up (x100, x101, ...) and use them in about that order. The last two bytes
/// are therefore added as digits, not mixed in: a hundred such names then share a few cache lines.
uint32_t hashOf(std::string_view name) {
  const size_t stem = name.size() - std::min<size_t>(name.size(), 2);
  uint32_t ending = 0;
  for (const unsigned char c : name.substr(stem)) ending = ending * 10 + c;
  return static_cast<uint32_t>(std::hash<std::string_view>{}(name.substr(0, stem))) + ending;
}

/// The first slot on the hash's path that `ends` it. The steps jump over a run of neighbours; being the
/// multiples of an odd number, they reach every slot of a table whose size is a power of two.
template <class Slot, class Predicate>
[[gnu::always_inline]] inline Slot& probe(const PageArray<Slot>& slots, uint32_t hash, Predicate ends) {
  const size_t mask = slots.size() - 1;
  size_t at = hash & mask;
  for (size_t step = kStride; !ends(slots[at]); step += kStride) at = (at + step) & mask;
  return slots[at];
}

}  // namespace

HashedName::HashedName(std::string_view text) : text(text), hash(hashOf(text)) {}

inline NameTable::Slot& NameTable::slotFor(const HashedName& name) const {
  return probe(slots_, name.hash, [&](const Slot& slot) {
    return slot.idPlusOne == 0 || (slot.hash == name.hash && isSame((*this)[slot.idPlusOne - 1], name.text));
  });
}

void NameTable::prefetch(uint32_t hash) const {
  for (const size_t steps : {0, 1, 3})
    __builtin_prefetch(&slots_[(hash + steps * kStride) & (slots_.size() - 1)]);
}

void NameTable::prefetch(std::span<const std::string_view> names) const {
  const size_t count = std::min(names.size(), kMostPrefetched);
  uint32_t hashes[kMostPrefetched];
  int32_t ends[kMostPrefetched];
  for (size_t i = 0; i < count; ++i) prefetch(hashes[i] = hashOf(names[i]));
  for (size_t i = 0; i < count; ++i) {
    const auto matches = [&](const Slot& slot) { return slot.idPlusOne == 0 || slot.hash == hashes[i]; };
    ends[i] = probe(slots_, hashes[i], matches).idPlusOne;
    __builtin_prefetch(&starts_[ends[i]]);
  }
  for (size_t i = 0; i < count; ++i) {
    if (ends[i] != 0) __builtin_prefetch(&arena_[starts_[ends[i]] - 1]);
  }
}

int32_t NameTable::find(const HashedName& name) const { return slotFor(name).idPlusOne - 1; }

std::pair<int32_t, bool> NameTable::insert(const HashedName& name) {
  if (starts_.size() * 2 > slots_.size()) growIndex();
  Slot& slot = slotFor(name);
  if (slot.idPlusOne != 0) return {slot.idPlusOne - 1, false};
  arena_.append(name.text);
  starts_.push(arena_.size());
  slot = {name.hash, size()};
  return {size() - 1, true};
}

void NameTable::growIndex() {
  PageArray<Slot> larger(slots_.size() * 2);
  const auto isEmpty = [](const Slot& slot) { return slot.idPlusOne == 0; };
  for (const Slot& slot : slots_) {
    if (!isEmpty(slot)) probe(larger, slot.hash, isEmpty) = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace incumbent
