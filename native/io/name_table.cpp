#include "io/name_table.h"

#include <functional>

namespace incumbent {
namespace {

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
Slot& probe(const PageArray<Slot>& slots, uint32_t hash, Predicate ends) {
  constexpr size_t kStride = 101;
  const size_t mask = slots.size() - 1;
  size_t at = hash & mask;
  for (size_t step = kStride; !ends(slots[at]); step += kStride) at = (at + step) & mask;
  return slots[at];
}

}  // namespace

NameTable::Slot& NameTable::slotFor(std::string_view name, uint32_t hash) const {
  return probe(slots_, hash, [&](const Slot& slot) {
    return slot.idPlusOne == 0 || (slot.hash == hash && (*this)[slot.idPlusOne - 1] == name);
  });
}

int32_t NameTable::find(std::string_view name) const { return slotFor(name, hashOf(name)).idPlusOne - 1; }

std::pair<int32_t, bool> NameTable::insert(std::string_view name) {
  if (starts_.size() * 2 > slots_.size()) growIndex();
  const uint32_t hash = hashOf(name);
  Slot& slot = slotFor(name, hash);
  if (slot.idPlusOne != 0) return {slot.idPlusOne - 1, false};
  arena_.append(name);
  starts_.push(arena_.size());
  slot = {hash, size()};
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
