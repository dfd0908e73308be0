#pragma once

#include <cstdint>

#include "runtime/host_device.h"

namespace incumbent {

/// A hash of a seed and a counter, so that parallel lanes can draw without sharing any state.
HOST_DEVICE uint64_t mix(uint64_t seed, uint64_t counter) {
  uint64_t bits = seed + (counter + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  return bits ^ bits >> 32;
}

HOST_DEVICE int below(uint64_t bits, int count) { return static_cast<int>((bits >> 32) * count >> 32); }
HOST_DEVICE double fraction(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

struct Random {
  uint64_t seed, drawn;

  HOST_DEVICE uint64_t next() { return mix(seed, drawn++); }
  HOST_DEVICE int below(int count) { return incumbent::below(next(), count); }
  HOST_DEVICE double fraction() { return incumbent::fraction(next()); }
};

}  // namespace incumbent
