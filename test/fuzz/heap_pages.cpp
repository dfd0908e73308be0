// `Pages` on the heap, in place of io/page_array.cpp. AddressSanitizer watches no mapped memory; here it sees
// an array's exact end, and a view that outlives a move.
#include <cstdlib>
#include <cstring>

#include "io/page_array.h"

namespace incumbent {

Pages::~Pages() { std::free(data_); }

void Pages::grow(size_t bytes) {
  data_ = std::realloc(data_, bytes);
  std::memset(static_cast<char*>(data_) + bytes_, 0, bytes - bytes_);
  bytes_ = bytes;
}

}  // namespace incumbent
