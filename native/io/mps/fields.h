// The two ways to cut a line of MPS into fields.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "io/mps/keywords.h"

namespace incumbent::mps {

/// The fields of a line that are not blank.
struct Fields {
  /// More than any record has, so that a line with too many shows as one.
  static constexpr int kMost = 8;

  std::string_view line;
  std::array<std::string_view, kMost> items;
  int count = 0;

  std::string_view operator[](int index) const { return items[index]; }
  /// Where a field starts in the line, from 0.
  size_t position(int index) const { return items[index].data() - line.data(); }
};

/// Where fixed form's third and fifth fields start, from 0.
inline constexpr size_t kThirdField = 14, kFifthField = 39;

/// Free form: fields are separated by blanks. Gives up at a control character, and returns it.
std::optional<char> splitAtBlanks(std::string_view line, Fields& fields);

/// Fixed form: fields lie in set columns and may contain spaces. Empty if the line has text between the
/// fields, or fills other fields than a record of this section does.
std::optional<Fields> splitByColumns(std::string_view line, Section section);

}  // namespace incumbent::mps
