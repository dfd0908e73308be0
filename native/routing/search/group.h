// A group is the lanes that carry out one trial together: one on the CPU, a warp on the GPU. All lanes hold
// the same scalars and take the same branches; they part only inside these calls, whose bodies must make no
// others.
#pragma once

#include <cstdint>

#include "runtime/host_device.h"

namespace incumbent::routing {

struct SingleLane {
  static constexpr int kLanes = 1;

  /// Writes memory that all lanes then read.
  template <class Body>
  HOST_DEVICE void once(Body body) const {
    body();
  }

  template <class Body>
  HOST_DEVICE void each(int count, Body body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  /// Combines the lanes' own values. `combine` must commute.
  template <class T, class Combine>
  HOST_DEVICE T reduce(T value, Combine) const {
    return value;
  }

  /// The first index from `from` on that passes, or `count`.
  template <class Test>
  HOST_DEVICE int find(int from, int count, Test test) const {
    while (from < count && !test(from)) ++from;
    return from;
  }

  /// Gives `store` each index with the combination of the elements up to it. `count` is at least one.
  template <class Element, class Combine, class Store>
  HOST_DEVICE void scan(int count, Element element, Combine combine, Store store) const {
    auto sum = element(0);
    store(0, sum);
    for (int i = 1; i < count; ++i) store(i, sum = combine(sum, element(i)));
  }

  /// Writes the elements that `keep` passes, in order, and counts them. The target may be the source.
  template <class T, class Element, class Keep>
  HOST_DEVICE int gather(T* target, int count, Element element, Keep keep) const {
    int kept = 0;
    for (int i = 0; i < count; ++i) {
      if (keep(i)) target[kept++] = element(i);
    }
    return kept;
  }

  /// Moves the elements one place up.
  template <class T>
  HOST_DEVICE void shift(T* first, int count) const {
    while (count-- > 0) first[count + 1] = first[count];
  }
};

/// The same calls for 32 lanes. A `WarpOps` has the lane's number, and its `sync`, `ballot` and `read` of
/// another lane.
template <class WarpOps>
struct Warp {
  static constexpr int kLanes = 32;
  WarpOps ops;

  template <class Body>
  HOST_DEVICE void once(Body body) const {
    ops.sync();
    if (ops.lane == 0) body();
    ops.sync();
  }

  template <class Body>
  HOST_DEVICE void each(int count, Body body) const {
    ops.sync();
    for (int i = ops.lane; i < count; i += kLanes) body(i);
    ops.sync();
  }

  template <class T, class Combine>
  HOST_DEVICE T reduce(T value, Combine combine) const {
    for (int apart = kLanes / 2; apart > 0; apart /= 2)
      value = combine(value, ops.read(value, ops.lane ^ apart));
    return value;
  }

  template <class Test>
  HOST_DEVICE int find(int from, int count, Test test) const {
    for (; from < count; from += kLanes) {
      const uint32_t passed = ops.ballot(from + ops.lane < count && test(from + ops.lane));
      if (passed) return from + WarpOps::countBits((passed - 1) & ~passed);
    }
    return count;
  }

  template <class Element, class Combine, class Store>
  HOST_DEVICE void scan(int count, Element element, Combine combine, Store store) const {
    ops.sync();
    decltype(element(0)) carry{};
    for (int first = 0; first < count; first += kLanes) {
      const int i = first + ops.lane;
      auto sum = element(i < count ? i : count - 1);
      for (int apart = 1; apart < kLanes && apart < count - first; apart *= 2) {
        const auto earlier = ops.read(sum, (ops.lane - apart) & (kLanes - 1));
        if (ops.lane >= apart) sum = combine(earlier, sum);
      }
      if (first > 0) sum = combine(carry, sum);
      if (i < count) store(i, sum);
      if (first + kLanes < count) carry = ops.read(sum, kLanes - 1);
    }
    ops.sync();
  }

  template <class T, class Element, class Keep>
  HOST_DEVICE int gather(T* target, int count, Element element, Keep keep) const {
    int kept = 0;
    for (int first = 0; first < count; first += kLanes) {
      const int i = first + ops.lane;
      const bool keeps = i < count && keep(i);
      const T value = keeps ? element(i) : T{};
      const uint32_t keepers = ops.ballot(keeps);
      ops.sync();
      if (keeps) target[kept + WarpOps::countBits(keepers & ((1u << ops.lane) - 1))] = value;
      kept += WarpOps::countBits(keepers);
    }
    ops.sync();
    return kept;
  }

  template <class T>
  HOST_DEVICE void shift(T* first, int count) const {
    for (; count > 0; count -= kLanes) {
      const int i = count - 1 - ops.lane;
      const T value = i >= 0 ? first[i] : T{};
      ops.sync();
      if (i >= 0) first[i + 1] = value;
    }
    ops.sync();
  }
};

}  // namespace incumbent::routing
