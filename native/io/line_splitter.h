#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace incumbent {

/// Cuts chunks of bytes into lines that end in LF, CRLF or CR, wherever the chunks themselves are cut. It
/// drops a UTF-8 byte-order mark, and refuses input that is not text.
class LineSplitter {
 public:
  /// Gets each line without its ending, and its number from 1.
  using Consumer = std::function<void(std::string_view line, int64_t number)>;

  LineSplitter(size_t longestLine, Consumer consumer)
      : longestLine_(longestLine), consumer_(std::move(consumer)) {}

  void feed(std::string_view chunk);
  /// Counts a whole line that was read without being fed, and gives its number.
  int64_t skipLine() { return number_++; }
  /// Delivers a last line that has no ending.
  void finish();

 private:
  void checkLength(size_t length) const;
  void deliver(std::string_view line);

  size_t longestLine_;
  Consumer consumer_;
  std::string unfinished_;
  int64_t number_ = 1;
  bool afterCarriageReturn_ = false;
};

}  // namespace incumbent
