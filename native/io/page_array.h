#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace incumbent {

/// Zeroed memory straight from the operating system. Unlike malloc's, it all goes back when it is freed, and
/// on Linux it grows without a copy, so a reader's peak is what it holds and no more.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages();

  void* data() const { return data_; }
  size_t bytes() const { return bytes_; }
  /// Grows to at least this size, keeping the contents.
  void grow(size_t bytes);

 private:
  void* data_ = nullptr;
  size_t bytes_ = 0;
};

/// An array in `Pages` that only grows. Assign `{}` to free it.
template <class T>
class PageArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  PageArray() = default;
  /// Filled with zero bytes.
  explicit PageArray(size_t size) { extend(size); }

  size_t size() const { return size_; }
  T* begin() const { return static_cast<T*>(pages_.data()); }
  T* end() const { return begin() + size_; }
  T& operator[](size_t index) const {
    assert(index < size_);
    return begin()[index];
  }

  void push(const T& value) { *extend(1) = value; }
  void append(std::span<const T> values) { std::ranges::copy(values, extend(values.size())); }

 private:
  T* extend(size_t count) {
    if ((size_ + count) * sizeof(T) > pages_.bytes()) pages_.grow((size_ + count) * sizeof(T));
    size_ += count;
    return end() - count;
  }

  Pages pages_;
  size_t size_ = 0;
};

}  // namespace incumbent
