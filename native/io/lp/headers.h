// The words that open the sections of an LP file, in any letter case.
#pragma once

#include <optional>
#include <string_view>

namespace incumbent::lp_format {

enum class Section { None, Minimize, Maximize, Rows, Bounds, General, Binary, Unsupported, End };

struct Header {
  Section section;
  /// As the file spells it, and what follows on the line.
  std::string_view words, rest;
  /// What an unsupported section holds.
  std::string_view feature;
};

/// The header that a trimmed line seems to start with. The same word may also be a name.
std::optional<Header> headerOf(std::string_view line);

}  // namespace incumbent::lp_format
