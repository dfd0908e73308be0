#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace incumbent {

struct Warning {
  int64_t line;
  std::string text;
};

/// The line that a reader is at, and what it has to say about the file.
class Diagnostics {
 public:
  int64_t line = 0;

  /// Throws an `InputError` at the current line.
  [[noreturn]] void fail(const std::string& cause) const;
  /// Keeps the first few warnings of each `kind`, a plural in a string literal, and counts the others.
  void warn(std::string_view kind, Warning warning);
  void warn(std::string_view kind, std::string text) { warn(kind, {line, std::move(text)}); }
  /// In line order, with one more for each kind that was cut short.
  std::vector<Warning> warnings() const;

 private:
  struct Tally {
    int64_t count = 0, firstOmittedLine = 0;
  };
  std::vector<Warning> kept_;
  std::map<std::string_view, Tally> tallies_;
};

}  // namespace incumbent
