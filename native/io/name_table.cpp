#include "io/name_table.h"

#include <functional>

namespace incumbent {
namespace {

uint32_t hashOf(std::string_view name) { return static_cast<uint32_t>(std::hash<std::string_view>{}(name)); }

}  // namespace

NameTable::Slot& NameTable::slotFor(std::string_view name, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    Slot& slot = slots_[at];
    if (slot.idPlusOne == 0 || (slot.hash == hash && (*this)[slot.idPlusOne - 1] == name)) return slot;
  }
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
  const size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.idPlusOne == 0) continue;
    size_t at = slot.hash & mask;
    while (larger[at].idPlusOne != 0) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace incumbent
